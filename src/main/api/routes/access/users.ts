import { z } from 'zod';
import { User } from '../../../../shared/access.ts';
import { KeyDays, NewKey } from '../../../../shared/agent.ts';
import { AssentError } from '../../../../shared/errors.ts';
import { Name } from '../../../../shared/permission.ts';
import { daysFrom, issueKey } from '../../../identity/keys.ts';
import { listUsers, updateUser } from '../../../store/users.ts';
import { pick } from '../../permit.ts';
import { route } from '../../route.ts';

export const USER_ROUTES = [
  route({
    method: 'GET',
    path: '/api/users',
    action: 'instance:manage',
    summary: 'List the people of every company',
    reply: z.object({ users: z.array(User) }),
    handle: ({ gate }) => ({ users: listUsers(gate.store) }),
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
