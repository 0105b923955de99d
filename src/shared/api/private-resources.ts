import { z } from 'zod';
import { PrivateResource, PrivateResourceInput } from '../access.ts';
import { contracts } from './contract.ts';

export const privateResources = contracts('privateResources', {
  list: {
    method: 'GET',
    path: '/api/private-resources',
    action: 'company:read',
    reply: z.object({ resources: z.array(PrivateResource) }),
  },
  add: {
    method: 'POST',
    path: '/api/private-resources',
    // To everyone else's agents it is a deny rule.
    action: 'rules:manage',
    body: PrivateResourceInput,
    reply: PrivateResource,
  },
  delete: {
    method: 'DELETE',
    path: '/api/private-resources/:id',
    action: 'rules:manage',
  },
});
