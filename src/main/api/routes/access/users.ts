import { z } from 'zod';
import { User } from '../../../../shared/access.ts';
import { KeyDays, NewKey } from '../../../../shared/agent.ts';
import { AssentError } from '../../../../shared/errors.ts';
import { Name } from '../../../../shared/permission.ts';
import { NewLink, Person } from '../../../../shared/team.ts';
import type { Gate } from '../../../gate/gate.ts';
import { daysFrom, issueKey } from '../../../identity/keys.ts';
import { deleteSessions, findAccount } from '../../../store/accounts.ts';
import { revokeBoardKeys } from '../../../store/keys.ts';
import { deleteLinksOf } from '../../../store/links.ts';
import { listUsers, updateUser } from '../../../store/users.ts';
import { pick, refused } from '../../permit.ts';
import { route } from '../../route.ts';
import { issueAccountLink } from '../team/links.ts';
import type { BoardCall } from './lookups.ts';

const withEmail = ({ store }: Gate, user: User): Person => ({
  ...user,
  email: findAccount(store, 'userId', user.id)?.email ?? null,
});

/** Whom a credential is to be made for. The first admin cannot be suspended, so nobody else may get to be them. */
function pickHolder(call: BoardCall, reference: string): User {
  const user = pick(listUsers(call.gate.store), reference);
  if (user.id !== call.gate.founding.userId || user.id === call.actor.userId) return user;
  throw refused(call, { reason: 'not_permitted', detail: `Only ${user.name} may make a credential of their own.` });
}

export const USER_ROUTES = [
  route({
    method: 'GET',
    path: '/api/users',
    action: 'instance:manage',
    summary: 'List the people of every company',
    reply: z.object({ users: z.array(Person) }),
    handle: ({ gate }) => ({ users: listUsers(gate.store).map((user) => withEmail(gate, user)) }),
  }),
  route({
    method: 'GET',
    path: '/api/account',
    action: 'self:read',
    summary: 'Show what you sign in as',
    reply: Person,
    handle: ({ gate, actor }) => withEmail(gate, pick(listUsers(gate.store), actor.userId)),
  }),
  route({
    method: 'POST',
    path: '/api/users/:id/link',
    action: 'instance:manage',
    summary: "Make a one-time link that sets a person's email and password",
    reply: NewLink,
    changes: ['access'],
    handle: (call) => issueAccountLink(call.gate, pickHolder(call, call.params.id).id, call.actor.userId),
  }),
  route({
    method: 'PATCH',
    path: '/api/users/:id',
    action: 'instance:manage',
    summary: 'Rename or suspend a person, or make them an instance admin',
    body: z.strictObject({ name: Name, isInstanceAdmin: z.boolean(), isSuspended: z.boolean() }).partial(),
    reply: User,
    changes: ['access'],
    handle({ gate, params, body }) {
      const user = { ...pick(listUsers(gate.store), params.id), ...body };
      if (user.id === gate.founding.userId && (user.isSuspended || !user.isInstanceAdmin)) {
        throw new AssentError('conflict', 'The person whose machine this is stays an instance admin.');
      }
      updateUser(gate.store, user);
      if (user.isSuspended)
        for (const end of [deleteSessions, revokeBoardKeys, deleteLinksOf]) end(gate.store, user.id);
      return user;
    },
  }),
  route({
    method: 'POST',
    path: '/api/users/:id/keys',
    action: 'instance:manage',
    summary: 'Make a board key for a person who does not sign in',
    body: z.strictObject({ name: Name.default('From an instance admin'), days: KeyDays.default(90) }),
    reply: NewKey,
    changes: ['keys'],
    handle(call) {
      const { gate, params, body } = call;
      const { id: userId, name } = pickHolder(call, params.id);
      // The log would name them for what another did.
      if (findAccount(gate.store, 'userId', userId))
        throw new AssentError('conflict', `${name} signs in, and makes their own keys under Settings.`);
      return issueKey(gate.store, { userId }, body.name, daysFrom(gate.now(), body.days));
    },
  }),
];
