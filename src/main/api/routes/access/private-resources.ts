import { z } from 'zod';
import { PrivateResource, PrivateResourceInput } from '../../../../shared/access.ts';
import { parsePattern } from '../../../effects/patterns.ts';
import {
  deletePrivateResource,
  insertPrivateResource,
  listPrivateResources,
} from '../../../store/private-resources.ts';
import { may, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { pickMember, type BoardCall } from './lookups.ts';

/** A person's own; all of them for whoever keeps the rules. */
const visibleResources = (call: BoardCall) =>
  listPrivateResources(call.gate.store, call.companyId).filter(
    ({ ownerId }) => ownerId === call.actor.userId || may(call, 'rules:manage'),
  );

export const PRIVATE_RESOURCE_ROUTES = [
  route({
    method: 'GET',
    path: '/api/private-resources',
    action: 'company:read',
    summary: 'List the private resources',
    reply: z.object({ resources: z.array(PrivateResource) }),
    handle: (call) => ({ resources: visibleResources(call) }),
  }),
  route({
    method: 'POST',
    path: '/api/private-resources',
    // To everyone else's agents it is a deny rule.
    action: 'rules:manage',
    summary: "Mark a resource as one person's own",
    body: PrivateResourceInput,
    reply: PrivateResource,
    changes: ['access'],
    handle(call) {
      const { gate, actor, companyId, body } = call;
      parsePattern(body, false, gate.machine);
      const { principalId: ownerId, name: ownerName } = pickMember(call, body.ownerId ?? actor.userId, 'user');
      return insertPrivateResource(gate.store, companyId, { ...body, ownerId, ownerName });
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/private-resources/:id',
    action: 'rules:manage',
    summary: 'Stop keeping a resource private',
    changes: ['access'],
    handle: (call) => deletePrivateResource(call.gate.store, pick(visibleResources(call), call.params.id)),
  }),
];
