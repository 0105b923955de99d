import { z } from 'zod';
import { Token } from '../../../../shared/run.ts';
import { AgentKey, AgentKeyInput, KeyDays, KeyInfo, NewKey } from '../../../../shared/agent.ts';
import { Id, Name, Timestamp } from '../../../../shared/permission.ts';
import { daysFrom, issueKey } from '../../../identity/keys.ts';
import { signGatewayToken } from '../../../identity/tokens.ts';
import { listAgentKeys, listKeys, revokeKey } from '../../../store/keys.ts';
import { demand, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { checkedScope, pickAgent } from './lookups.ts';

export const KEY_ROUTES = [
  route({
    method: 'GET',
    path: '/api/keys',
    action: 'own-keys:manage',
    summary: 'List your board keys',
    reply: z.object({ keys: z.array(KeyInfo) }),
    handle: ({ gate, actor }) => ({ keys: listKeys(gate.store, { userId: actor.userId }) }),
  }),
  route({
    method: 'POST',
    path: '/api/keys',
    action: 'own-keys:manage',
    summary: 'Make a board key, which can do all that you can without asking you',
    body: z.strictObject({ name: Name, days: KeyDays.default(90) }),
    reply: NewKey.extend({ expiresAt: Timestamp }),
    changes: ['keys'],
    handle({ gate, actor, body }) {
      const expiresAt = daysFrom(gate.now(), body.days);
      return { ...issueKey(gate.store, { userId: actor.userId }, body.name, expiresAt), expiresAt };
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/keys/:id',
    action: 'own-keys:manage',
    summary: 'Revoke one of your board keys',
    changes: ['keys'],
    handle: ({ gate, actor, params }) => revokeKey(gate.store, { userId: actor.userId }, params.id),
  }),
  route({
    method: 'GET',
    path: '/api/agent-keys',
    action: 'company:read',
    summary: "List the agents' keys, with their scopes",
    query: z.object({ beingId: Id.optional() }),
    reply: z.object({ keys: z.array(AgentKey) }),
    handle: ({ gate, companyId, query: { beingId } }) => ({
      keys: listAgentKeys(gate.store, companyId).filter((key) => key.beingId === (beingId ?? key.beingId)),
    }),
  }),
  route({
    method: 'POST',
    path: '/api/agent-keys',
    action: 'agents:manage',
    summary: 'Make a key for an agent',
    body: AgentKeyInput,
    reply: NewKey,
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
  route({
    method: 'DELETE',
    path: '/api/agent-keys/:id',
    action: 'agents:manage',
    summary: "Revoke an agent's key",
    changes: ['keys'],
    handle({ gate, companyId, params }) {
      const { id, beingId } = pick(listAgentKeys(gate.store, companyId), params.id);
      revokeKey(gate.store, { agentId: beingId }, id);
    },
  }),
  route({
    method: 'POST',
    path: '/api/gateway-tokens',
    action: 'agent:delegate',
    summary: 'Get a short-lived token for a tool gateway',
    reply: Token,
    handle: ({ gate, actor }) => signGatewayToken(gate.store, actor, gate.now()),
  }),
];
