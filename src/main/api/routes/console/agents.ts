import { z } from 'zod';
import { Agent, AgentInput, KeyInfo, NewKey } from '../../../../shared/agent.ts';
import { Name } from '../../../../shared/permission.ts';
import { AGENT_REMOVAL_TOPICS, removeAgent } from '../../../gate/agents.ts';
import { issueKey } from '../../../identity/keys.ts';
import { getAgent, insertAgent, listAgents, updateAgent } from '../../../store/agents.ts';
import { listKeys, revokeKey } from '../../../store/keys.ts';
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
      const { id: keyId, key } = issueKey(gate.store, { agentId: id, responsibleUserId: actor.userId }, 'First key');
      return { id, key, keyId };
    },
  }),
  route({
    method: 'PATCH',
    path: '/api/beings/:id',
    action: 'agents:manage',
    summary: 'Change an agent',
    body: AgentInput.partial(),
    reply: Agent,
    changes: ['agents'],
    handle({ gate, companyId, params, body }) {
      const agent = { ...getAgent(gate.store, companyId, params.id), ...body };
      updateAgent(gate.store, agent);
      return agent;
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/beings/:id',
    action: 'agents:manage',
    summary: 'Delete an agent, with its keys and its rules',
    changes: AGENT_REMOVAL_TOPICS,
    handle: ({ gate, actor, companyId, params }) =>
      removeAgent(gate, actor, getAgent(gate.store, companyId, params.id)),
  }),
  route({
    method: 'GET',
    path: '/api/beings/:id/keys',
    action: 'company:read',
    summary: "List an agent's keys",
    reply: z.object({ keys: z.array(KeyInfo) }),
    handle: ({ gate, companyId, params }) => ({
      keys: listKeys(gate.store, { agentId: getAgent(gate.store, companyId, params.id).id }),
    }),
  }),
  route({
    method: 'POST',
    path: '/api/beings/:id/keys',
    action: 'agents:manage',
    summary: 'Give an agent another key',
    body: z.strictObject({ name: Name }),
    reply: NewKey,
    changes: ['keys'],
    handle({ gate, actor, companyId, params, body }) {
      const { id } = getAgent(gate.store, companyId, params.id);
      return issueKey(gate.store, { agentId: id, responsibleUserId: actor.userId }, body.name);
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
