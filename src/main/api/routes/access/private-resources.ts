import { API } from '../../../../shared/api/index.ts';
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
  route(API.privateResources.list, {
    handle: (call) => ({ resources: visibleResources(call) }),
  }),
  route(API.privateResources.add, {
    changes: ['access'],
    handle(call) {
      const { gate, actor, companyId, body } = call;
      parsePattern(body, false, gate.machine);
      const { principalId: ownerId, name: ownerName } = pickMember(call, body.ownerId ?? actor.userId, 'user');
      return insertPrivateResource(gate.store, companyId, { ...body, ownerId, ownerName });
    },
  }),
  route(API.privateResources.delete, {
    changes: ['access'],
    handle: (call) => deletePrivateResource(call.gate.store, pick(visibleResources(call), call.params.id)),
  }),
];
