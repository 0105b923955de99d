import type { CredentialScope } from '../../shared/run.ts';
import type { AgentKey, KeyInfo } from '../../shared/agent.ts';
import { notFound } from '../../shared/errors.ts';
import { findAgent } from './agents.ts';
import type { Store } from './database.ts';

interface AgentKeyOwner {
  agentId: string;
  userId?: undefined;
  /** The person who answers for the key. Left out, the agent's own responsible user; null, the company's default. */
  responsibleUserId?: string | null;
  scope?: CredentialScope;
}
export type KeyOwner = (AgentKeyOwner | { userId: string; agentId?: undefined }) & {
  /** The board key that makes it. */
  madeWith?: string | null;
};
export type KeyRow = KeyInfo & Record<'agentId' | 'userId' | 'responsibleUserId', string | null> & { scope: string };

const INFO = `id, name, hint, created_at AS createdAt, expires_at AS expiresAt, last_used_at AS lastUsedAt,
  revoked_at AS revokedAt`;
const TERMS = 'responsible_user_id AS responsibleUserId, scope';
const OWNED = '(agent_id = ? OR user_id = ?)';
const ownerValues = ({ agentId, userId }: KeyOwner) => [agentId ?? null, userId ?? null];

export const findKey = (store: Store, by: 'id' | 'hash', value: string) =>
  store.get<KeyRow>(
    `SELECT ${INFO}, agent_id AS agentId, user_id AS userId, ${TERMS} FROM keys WHERE ${by} = ?`,
    value,
  );

export const listKeys = (store: Store, owner: KeyOwner) =>
  store.all<KeyInfo>(`SELECT ${INFO} FROM keys WHERE ${OWNED} ORDER BY rowid`, ...ownerValues(owner));

export const listAgentKeys = (store: Store, companyId: string): AgentKey[] =>
  store
    .all<Omit<AgentKey, 'scope'> & { scope: string }>(
      `SELECT ${INFO}, ${TERMS}, beingId, agentName FROM keys
       JOIN (SELECT id AS beingId, name AS agentName FROM agents WHERE company_id = ?) ON beingId = agent_id
       ORDER BY keys.rowid`,
      companyId,
    )
    .map((row) => ({ ...row, scope: JSON.parse(row.scope) as CredentialScope }));

function termsOf(store: Store, owner: KeyOwner): [responsibleUserId: string | null | undefined, scope: string] {
  const { responsibleUserId = findAgent(store, owner.agentId ?? '')?.responsibleUserId, scope } =
    owner as AgentKeyOwner;
  return [responsibleUserId, JSON.stringify(scope ?? { kind: 'standard' })];
}

export function insertKey(
  store: Store,
  owner: KeyOwner,
  key: Pick<KeyInfo, 'id' | 'name' | 'hint' | 'expiresAt'> & { hash: string },
) {
  store.run(
    `INSERT INTO keys (agent_id, user_id, responsible_user_id, scope, id, hash, hint, name, expires_at, created_at,
       made_with)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...ownerValues(owner),
    ...termsOf(store, owner),
    key.id,
    key.hash,
    key.hint,
    key.name,
    key.expiresAt,
    new Date().toISOString(),
    owner.madeWith,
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

export function revokeBoardKeys(store: Store, userId: string) {
  store.run('UPDATE keys SET revoked_at = coalesce(revoked_at, ?) WHERE user_id = ?', new Date().toISOString(), userId);
}

export function noteKeyUse(store: Store, id: string, at: string) {
  store.run('UPDATE keys SET last_used_at = ? WHERE id = ?', at, id);
}
