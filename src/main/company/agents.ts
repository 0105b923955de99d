import type { Agent, AgentChange, AgentInput } from '../../shared/agent.ts';
import { freshChanges, type Edit } from '../../shared/edit.ts';
import { findNamed } from '../../shared/named.ts';
import { issueKey } from '../identity/keys.ts';
import { getAgent, insertAgent, listAgents, updateAgent } from '../store/agents.ts';
import type { Store } from '../store/database.ts';

/** Adds an agent for which `maker` is responsible, with its first key. */
export function addAgent(
  store: Store,
  maker: { userId: string; keyId?: string },
  companyId: string,
  input: AgentInput,
) {
  const responsibleUserId = maker.userId;
  const { id } = insertAgent(store, { ...input, companyId, responsibleUserId });
  const { id: keyId, key } = issueKey(store, { agentId: id, responsibleUserId, madeWith: maker.keyId }, 'First key');
  return { id, key, keyId };
}

/** `reference` is the agent's id or name. */
export function changeAgent(store: Store, companyId: string, reference: string, edit: Edit<AgentChange>): Agent {
  const before = getAgent(store, companyId, findNamed(listAgents(store, companyId), reference)?.id ?? reference);
  const agent = { ...before, ...freshChanges(before, edit) };
  updateAgent(store, agent);
  return agent;
}
