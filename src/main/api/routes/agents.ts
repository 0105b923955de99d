import { z } from 'zod';
import { Agent, AgentInput, NewKey } from '../../../shared/agent.ts';
import { AGENT_REMOVAL_TOPICS, removeAgent } from '../../gate/agents.ts';
import { issueKey } from '../../identity/keys.ts';
import { getAgent, insertAgent, listAgents, updateAgent } from '../../store/agents.ts';
import { pick } from '../permit.ts';
import { route } from '../route.ts';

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
    // Self-protection goes by an agent's machine, so that stays as it was made.
    body: AgentInput.omit({ machine: true }).partial(),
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
      removeAgent(gate, actor, pick(listAgents(gate.store, companyId), params.id)),
  }),
];
