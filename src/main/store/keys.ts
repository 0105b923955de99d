import type { KeyInfo } from '../../shared/agent.ts';
import { notFound } from '../../shared/errors.ts';
import type { Store } from './database.ts';

export type KeyOwner = { agentId: string; userId?: undefined } | { userId: string; agentId?: undefined };
export type KeyRow = KeyInfo & { agentId: string | null; userId: string | null };

const INFO = `id, name, hint, created_at AS createdAt, expires_at AS expiresAt, last_used_at AS lastUsedAt,
  revoked_at AS revokedAt`;
const OWNED = '(agent_id = ? OR user_id = ?)';
const ownerValues = ({ agentId, userId }: KeyOwner) => [agentId ?? null, userId ?? null];

export const findKey = (store: Store, by: 'id' | 'hash', value: string) =>
  store.get<KeyRow>(`SELECT ${INFO}, agent_id AS agentId, user_id AS userId FROM keys WHERE ${by} = ?`, value);

export const listKeys = (store: Store, owner: KeyOwner) =>
  store.all<KeyInfo>(`SELECT ${INFO} FROM keys WHERE ${OWNED} ORDER BY rowid`, ...ownerValues(owner));

export function insertKey(
  store: Store,
  owner: KeyOwner,
  key: Pick<KeyInfo, 'id' | 'name' | 'hint' | 'expiresAt'> & { hash: string },
) {
  store.run(
    'INSERT INTO keys (agent_id, user_id, id, hash, hint, name, expires_at, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    ...ownerValues(owner),
    key.id,
    key.hash,
    key.hint,
    key.name,
    key.expiresAt,
    new Date().toISOString(),
  );
}

export function revokeKey(store: Store, owner: KeyOwner, id: string) {
  const { changes } = store.run(
    `UPDATE keys SET revoked_at = coalesce(revoked_at, ?) WHERE id = ? AND ${OWNED}`,
    new Date().toISOString(),
    id,
    ...ownerValues(owner),
  );
  if (changes === 0) throw notFound();
}

export function noteKeyUse(store: Store, id: string, at: string) {
  store.run('UPDATE keys SET last_used_at = ? WHERE id = ?', at, id);
}
