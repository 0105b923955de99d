// The gate's side of connecting: the agent and its key. It touches no file.
import type { Agent } from '../../../shared/agent.ts';
import type { ClientId } from '../../../shared/clients.ts';
import type { Gate } from '../../gate/gate.ts';
import { hashOf, issueKey } from '../../identity/keys.ts';
import { insertAgent, listAgents } from '../../store/agents.ts';
import { findKey, revokeKey } from '../../store/keys.ts';
import { CLIENTS } from './catalog.ts';
import type { Credential } from './install.ts';

export type Owner = Pick<Agent, 'companyId' | 'responsibleUserId'>;

/** The stored key, if it still works. Unlike identifying with it, this does not count as a call. */
export function liveKey(gate: Gate, key: string | undefined) {
  const found = key === undefined ? undefined : findKey(gate.store, 'hash', hashOf(key));
  return found && !found.revokedAt && !(found.expiresAt && Date.parse(found.expiresAt) <= gate.now())
    ? found
    : undefined;
}

export function withdrawKey(gate: Gate, keyId: string) {
  const agentId = findKey(gate.store, 'id', keyId)?.agentId;
  if (agentId) revokeKey(gate.store, { agentId }, keyId);
}

/** A client keeps its agent from one connection to the next, and with it the agent's rules and history. */
export function enrol(gate: Gate, client: ClientId, owner: Owner, heldKey?: string): Credential {
  const { id: agentId } =
    listAgents(gate.store, owner.companyId).find(
      (agent) => agent.client === client && !agent.machine && agent.responsibleUserId === owner.responsibleUserId,
    ) ?? insertAgent(gate.store, { ...owner, client, name: CLIENTS[client].name, isCurator: true });
  const held = liveKey(gate, heldKey);
  if (heldKey && held?.agentId === agentId) return { agentId, keyId: held.id, key: heldKey };
  const { id: keyId, key } = issueKey(gate.store, { agentId, responsibleUserId: owner.responsibleUserId }, 'Hook');
  return { agentId, keyId, key };
}
