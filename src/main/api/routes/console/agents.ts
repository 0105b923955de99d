import { z } from 'zod';
import { Agent, AgentInput, NewKey } from '../../../../shared/agent.ts';
import { issueKey } from '../../../identity/keys.ts';
import { getAgent, insertAgent, listAgents } from '../../../store/agents.ts';
import { revokeKey } from '../../../store/keys.ts';
import { route } from '../../route.ts';

export const AGENT_ROUTES = [
  route({
    method: 'GET',
    path: '/api/beings',
    action: 'company:read',
    summary: 'List the agents',
    reply: z.object({ beings: z.array(Agent) }),
    handle: ({ gate, companyId }) => ({ beings: listAgents(gate.store, companyId) }),
  }),
  route({
    method: 'POST',
    path: '/api/beings',
    action: 'agents:manage',
    summary: 'Add an agent',
    body: AgentInput,
    reply: NewKey.extend({ keyId: z.string() }),
    changes: ['agents'],
    handle({ gate, actor, companyId, body }) {
      const { id } = insertAgent(gate.store, { ...body, companyId, responsibleUserId: actor.userId });
      const { id: keyId, key } = issueKey(gate.store, { agentId: id }, 'First key');
      return { id, key, keyId };
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/beings/:id/keys/:keyId',
    action: 'agents:manage',
    summary: "Revoke an agent's key",
    changes: ['keys'],
    handle: ({ gate, companyId, params }) =>
      revokeKey(gate.store, { agentId: getAgent(gate.store, companyId, params.id).id }, params.keyId),
  }),
];
