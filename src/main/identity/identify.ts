import type { Actor, BoardActor } from '../../shared/access.ts';
import { findAgent, noteAgentCall } from '../store/agents.ts';
import { userName } from '../store/companies.ts';
import type { Store } from '../store/database.ts';
import { findKey, noteKeyUse, type KeyRow } from '../store/keys.ts';
import { hashOf } from './keys.ts';

/** "Last used" is kept to this precision, which spares most requests a write. */
const LAST_USED_STEP_MS = 30_000;

export const boardActor = (store: Store, userId: string, keyId?: string): BoardActor => ({
  kind: 'board',
  userId,
  name: userName(store, userId) ?? '',
  keyId,
});

function actorOf(store: Store, key: KeyRow | undefined, now: number): Actor | undefined {
  if (!key || key.revokedAt || (key.expiresAt && Date.parse(key.expiresAt) <= now)) return undefined;
  if (key.userId) return boardActor(store, key.userId, key.id);
  const agent = findAgent(store, key.agentId ?? '');
  if (!agent) return undefined;
  const { id: agentId, name, companyId, isCurator, responsibleUserId } = agent;
  return { kind: 'agent', agentId, name, companyId, isCurator, responsibleUserId, keyId: key.id };
}

function noteUse(store: Store, key: KeyRow, now: number) {
  if (key.lastUsedAt && now - Date.parse(key.lastUsedAt) < LAST_USED_STEP_MS) return;
  try {
    const at = new Date(now).toISOString();
    noteKeyUse(store, key.id, at);
    if (key.agentId) noteAgentCall(store, key.agentId, at);
  } catch {
    // A full disk is reported by the audit write that follows, as a denial that names it.
  }
}

/** Nothing for a credential that is unknown, revoked or expired. */
export function identify(store: Store, credential: string, now: number): Actor | undefined {
  const key = findKey(store, 'hash', hashOf(credential));
  const actor = actorOf(store, key, now);
  if (key && actor) noteUse(store, key, now);
  return actor;
}

/** The actor as it stands now, for whatever has waited since it was identified. */
export function reidentify<Kind extends Actor>(store: Store, actor: Kind, now: number): Kind | undefined {
  return actor.keyId === undefined
    ? actor
    : (actorOf(store, findKey(store, 'id', actor.keyId), now) as Kind | undefined);
}
