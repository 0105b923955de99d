import { API } from '../../../../shared/api/index.ts';
import type { User } from '../../../../shared/access.ts';
import { AssentError } from '../../../../shared/errors.ts';
import type { Person } from '../../../../shared/team.ts';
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
  route(API.users.list, {
    handle: ({ gate }) => ({ users: listUsers(gate.store).map((user) => withEmail(gate, user)) }),
  }),
  route(API.users.account, {
    handle: ({ gate, actor }) => withEmail(gate, pick(listUsers(gate.store), actor.userId)),
  }),
  route(API.users.addLink, {
    changes: ['access'],
    handle: (call) => issueAccountLink(call.gate, pickHolder(call, call.params.id).id, call.actor.userId),
  }),
  route(API.users.change, {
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
  route(API.users.addKey, {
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
