import { hash, randomBytes, randomUUID } from 'node:crypto';
import type { NewKey } from '../../shared/agent.ts';
import { DAY } from '../../shared/time.ts';
import type { Store } from '../store/database.ts';
import { findKey, insertKey, revokeKey, type KeyOwner } from '../store/keys.ts';

// A key is 256 random bits, so a slow hash would add nothing.
export const hashOf = (secret: string) => hash('sha256', secret);

export const newSecret = (kind: string) => `assent_${kind}_${randomBytes(32).toString('base64url')}`;

export const daysFrom = (now: number, days: number) => new Date(now + days * DAY).toISOString();

/** A board key always expires, by default after a year. */
export function issueKey(
  store: Store,
  owner: KeyOwner,
  name: string,
  expiresAt = owner.agentId ? null : daysFrom(Date.now(), 365),
): NewKey {
  const [id, key] = [randomUUID(), newSecret(owner.agentId ? 'agent' : 'board')];
  insertKey(store, owner, { id, name, expiresAt, hash: hashOf(key), hint: key.slice(-4) });
  return { id, key };
}

/** Revokes an agent's key, whichever agent it belongs to. */
export function withdrawKey(store: Store, keyId: string) {
  const agentId = findKey(store, 'id', keyId)?.agentId;
  if (agentId) revokeKey(store, { agentId }, keyId);
}
