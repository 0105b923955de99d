import { API } from '../../../shared/api/index.ts';
import { AGENT_REMOVAL_TOPICS, removeAgent } from '../../gate/agents.ts';
import { issueKey } from '../../identity/keys.ts';
import { getAgent, insertAgent, listAgents, updateAgent } from '../../store/agents.ts';
import { pick } from '../permit.ts';
import { route } from '../route.ts';

export const AGENT_ROUTES = [
  route(API.agents.list, {
    handle: ({ gate, companyId }) => ({ beings: listAgents(gate.store, companyId) }),
  }),
  route(API.agents.add, {
    changes: ['agents'],
    handle({ gate, actor, companyId, body }) {
      const { id } = insertAgent(gate.store, { ...body, companyId, responsibleUserId: actor.userId });
      const { id: keyId, key } = issueKey(gate.store, { agentId: id, responsibleUserId: actor.userId }, 'First key');
      return { id, key, keyId };
    },
  }),
  route(API.agents.change, {
    changes: ['agents'],
    handle({ gate, companyId, params, body }) {
      const agent = { ...getAgent(gate.store, companyId, params.id), ...body };
      updateAgent(gate.store, agent);
      return agent;
    },
  }),
  route(API.agents.delete, {
    changes: AGENT_REMOVAL_TOPICS,
    handle: ({ gate, actor, companyId, params }) =>
      removeAgent(gate, actor, pick(listAgents(gate.store, companyId), params.id)),
  }),
];
