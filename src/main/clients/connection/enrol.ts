// Creates the agent and the key for a client that is being connected. It touches no file.
import type { Agent } from '../../../shared/agent.ts';
import type { ClientId } from '../../../shared/clients.ts';
import { hashOf, issueKey } from '../../identity/keys.ts';
import { insertAgent, listAgents } from '../../store/agents.ts';
import type { Store } from '../../store/database.ts';
import { findKey } from '../../store/keys.ts';
import { clientById } from '../registry.ts';
import type { Credential } from './install.ts';

export type Owner = Pick<Agent, 'companyId' | 'responsibleUserId'> & { madeWith?: string };

/** The stored key, if it still works. Unlike identifying with it, this does not count as a call. */
export function liveKey(store: Store, key: string | undefined, now: number) {
  const found = key === undefined ? undefined : findKey(store, 'hash', hashOf(key));
  return found && !found.revokedAt && !(found.expiresAt && Date.parse(found.expiresAt) <= now) ? found : undefined;
}

/** A client keeps its agent from one connection to the next, and with it the agent's rules and history. */
export function enrol(
  store: Store,
  client: ClientId,
  { madeWith, ...owner }: Owner,
  heldKey: string | undefined,
  now: number,
): Credential {
  const { id: agentId } =
    listAgents(store, owner.companyId).find(
      (agent) => agent.client === client && !agent.machine && agent.responsibleUserId === owner.responsibleUserId,
    ) ?? insertAgent(store, { ...owner, client, name: clientById(client).name, isCurator: true });
  const held = liveKey(store, heldKey, now);
  if (heldKey && held?.agentId === agentId) return { agentId, keyId: held.id, key: heldKey };
  const { id: keyId, key } = issueKey(store, { agentId, responsibleUserId: owner.responsibleUserId, madeWith }, 'Hook');
  return { agentId, keyId, key };
}
