import { API } from '../../../../shared/api/index.ts';
import { daysFrom, issueKey } from '../../../identity/keys.ts';
import { signGatewayToken } from '../../../identity/tokens.ts';
import { listAgentKeys, listKeys, revokeKey } from '../../../store/keys.ts';
import { demand, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { checkedScope, pickAgent } from './lookups.ts';

export const KEY_ROUTES = [
  route(API.keys.list, {
    handle: ({ gate, actor }) => ({ keys: listKeys(gate.store, { userId: actor.userId }) }),
  }),
  route(API.keys.add, {
    changes: ['keys'],
    handle({ gate, actor, body }) {
      const expiresAt = daysFrom(gate.now(), body.days);
      return { ...issueKey(gate.store, { userId: actor.userId }, body.name, expiresAt), expiresAt };
    },
  }),
  route(API.keys.revoke, {
    changes: ['keys'],
    handle: ({ gate, actor, params }) => revokeKey(gate.store, { userId: actor.userId }, params.id),
  }),
  route(API.keys.listForAgents, {
    handle: ({ gate, companyId, query: { beingId } }) => ({
      keys: listAgentKeys(gate.store, companyId).filter((key) => key.beingId === (beingId ?? key.beingId)),
    }),
  }),
  route(API.keys.addForAgent, {
    changes: ['keys', 'access'],
    handle(call) {
      const { gate, actor, body } = call;
      const agent = pickAgent(call, body.beingId);
      if (body.forCompany) demand(call, 'company:manage');
      const scope = checkedScope(call, agent, body.scope);
      const owner = { agentId: agent.id, scope, responsibleUserId: body.forCompany ? null : actor.userId };
      return issueKey(gate.store, owner, body.name, body.days ? daysFrom(gate.now(), body.days) : null);
    },
  }),
  route(API.keys.revokeForAgent, {
    changes: ['keys'],
    handle({ gate, companyId, params }) {
      const { id, beingId } = pick(listAgentKeys(gate.store, companyId), params.id);
      revokeKey(gate.store, { agentId: beingId }, id);
    },
  }),
  route(API.keys.gatewayToken, {
    handle: ({ gate, actor }) => signGatewayToken(gate.store, actor, gate.now()),
  }),
];
