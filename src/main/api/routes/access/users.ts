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
import { pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { issueAccountLink } from '../team/links.ts';

const withEmail = ({ store }: Gate, user: User): Person => ({
  ...user,
  email: findAccount(store, 'userId', user.id)?.email ?? null,
});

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
    handle: ({ gate, actor, params }) =>
      issueAccountLink(gate, pick(listUsers(gate.store), params.id).id, actor.userId),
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
    summary: 'Make a board key for another person',
    body: z.strictObject({ name: Name, days: KeyDays.default(90) }),
    reply: NewKey,
    changes: ['keys'],
    handle({ gate, params, body }) {
      const userId = pick(listUsers(gate.store), params.id).id;
      return issueKey(gate.store, { userId }, body.name, daysFrom(gate.now(), body.days));
    },
  }),
];
