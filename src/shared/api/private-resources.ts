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
    // It needs this right because it acts as a deny rule for everyone else's agents.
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
