import { z } from 'zod';
import { Grant, GrantInput } from '../access.ts';
import { contracts } from './contract.ts';

export const grants = contracts('grants', {
  list: {
    method: 'GET',
    path: '/api/grants',
    action: 'company:read',
    reply: z.object({ grants: z.array(Grant) }),
  },
  add: {
    method: 'POST',
    path: '/api/grants',
    // Whoever has this has every permission that can be granted, and it cannot be granted itself.
    action: 'members:manage',
    body: GrantInput,
    reply: Grant,
  },
  delete: {
    method: 'DELETE',
    path: '/api/grants/:id',
    action: 'members:manage',
  },
});
