import { API } from '../../../shared/api/index.ts';
import { addAgent, changeAgent } from '../../company/agents.ts';
import { AGENT_REMOVAL_TOPICS, type Removal } from '../../gate/removal.ts';
import { listAgents } from '../../store/agents.ts';
import type { Store } from '../../store/database.ts';
import { route } from '../route.ts';

export const agentRoutes = (store: Store, removal: Removal) => [
  route(API.agents.list, { handle: ({ companyId }) => ({ beings: listAgents(store, companyId) }) }),
  route(API.agents.add, {
    changes: ['agents'],
    handle: ({ actor, companyId, body }) => addAgent(store, actor, companyId, body),
  }),
  route(API.agents.change, {
    changes: ['agents'],
    handle: ({ companyId, params, body }) => changeAgent(store, companyId, params.id, body),
  }),
  route(API.agents.delete, { changes: AGENT_REMOVAL_TOPICS, handle: ({ by, params }) => removal.agent(by, params.id) }),
];
