import { z } from 'zod';
import { Me, User } from '../access.ts';
import { KeyDays, NewKey } from '../agent.ts';
import { Name } from '../permission.ts';
import { NewLink, Person } from '../team.ts';
import { contracts } from './contract.ts';

export const users = contracts('users', {
  me: {
    method: 'GET',
    path: '/api/me',
    action: 'self:read',
    reply: Me,
  },
  list: {
    method: 'GET',
    path: '/api/users',
    action: 'instance:manage',
    reply: z.object({ users: z.array(Person) }),
  },
  account: {
    method: 'GET',
    path: '/api/account',
    action: 'self:read',
    reply: Person,
  },
  addLink: {
    method: 'POST',
    path: '/api/users/:id/link',
    action: 'instance:manage',
    reply: NewLink,
  },
  change: {
    method: 'PATCH',
    path: '/api/users/:id',
    action: 'instance:manage',
    body: z.strictObject({ name: Name, isInstanceAdmin: z.boolean(), isSuspended: z.boolean() }).partial(),
    reply: User,
  },
  addKey: {
    method: 'POST',
    path: '/api/users/:id/keys',
    action: 'instance:manage',
    body: z.strictObject({ name: Name.default('From an instance admin'), days: KeyDays.default(90) }),
    reply: NewKey,
  },
});
