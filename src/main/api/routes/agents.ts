import { API } from '../../../shared/api/index.ts';
import { freshChanges } from '../../../shared/edit.ts';
import { findNamed } from '../../../shared/named.ts';
import { AGENT_REMOVAL_TOPICS, type Removal } from '../../gate/removal.ts';
import { issueKey } from '../../identity/keys.ts';
import { getAgent, insertAgent, listAgents, updateAgent } from '../../store/agents.ts';
import type { Store } from '../../store/database.ts';
import { route } from '../route.ts';

export const agentRoutes = (store: Store, removal: Removal) => [
  route(API.agents.list, { handle: ({ companyId }) => ({ beings: listAgents(store, companyId) }) }),
  route(API.agents.add, {
    changes: ['agents'],
    handle({ actor, companyId, body }) {
      const { id } = insertAgent(store, { ...body, companyId, responsibleUserId: actor.userId });
      const { id: keyId, key } = issueKey(
        store,
        { agentId: id, responsibleUserId: actor.userId, madeWith: actor.keyId },
        'First key',
      );
      return { id, key, keyId };
    },
  }),
  route(API.agents.change, {
    changes: ['agents'],
    handle({ companyId, params, body }) {
      const before = getAgent(store, companyId, findNamed(listAgents(store, companyId), params.id)?.id ?? params.id);
      const agent = { ...before, ...freshChanges(before, body) };
      updateAgent(store, agent);
      return agent;
    },
  }),
  route(API.agents.delete, { changes: AGENT_REMOVAL_TOPICS, handle: ({ by, params }) => removal.agent(by, params.id) }),
];
