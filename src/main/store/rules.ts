import { randomUUID } from 'node:crypto';
import { notFound } from '../../shared/errors.ts';
import type { RuleUsage } from '../../shared/rule-review.ts';
import { withDefaults, type Rule, type RuleInput } from '../../shared/rule.ts';
import type { Store } from './database.ts';

type Flag = 'exact' | 'wildcards' | 'outside' | 'coversCurators' | 'enabled';
type Row = Omit<Rule, Flag> & Record<Flag, number>;

const SELECT = `SELECT id, permission_type AS permissionType, resource_prefix AS resourcePrefix, access, exact, only, wildcards,
  outside, project_id AS projectId, folder, result, description, agent_id AS beingId, covers_curators AS coversCurators,
  expires_at AS expiresAt, enabled, created_at AS createdAt, hits, last_used_at AS lastUsedAt
  FROM rules WHERE company_id = ?`;

const toRule = (row: Row): Rule => ({
  ...row,
  exact: row.exact === 1,
  wildcards: row.wildcards === 1,
  outside: row.outside === 1,
  coversCurators: row.coversCurators === 1,
  enabled: row.enabled === 1,
});

function toColumns(input: RuleInput) {
  const { exact, wildcards, outside, coversCurators, enabled, ...rest } = withDefaults(input);
  return {
    ...rest,
    exact: Number(exact),
    wildcards: Number(wildcards),
    outside: Number(outside),
    coversCurators: Number(coversCurators),
    enabled: Number(enabled),
  };
}

export function listRules(store: Store, companyId: string): Rule[] {
  store.ruleHits.save();
  return store.all<Row>(`${SELECT} ORDER BY position`, companyId).map(toRule);
}

export const ruleIds = (store: Store, companyId: string) =>
  store
    .all<{ id: string }>('SELECT id FROM rules WHERE company_id = ? ORDER BY position', companyId)
    .map(({ id }) => id);

export function ruleUsage(store: Store, companyId: string): RuleUsage[] {
  store.ruleHits.save();
  return store.all<RuleUsage>(
    'SELECT id, hits, last_used_at AS lastUsedAt FROM rules WHERE company_id = ? AND hits > 0',
    companyId,
  );
}

export function getRule(store: Store, companyId: string, id: string): Rule {
  store.ruleHits.save();
  const row = store.get<Row>(`${SELECT} AND id = ?`, companyId, id);
  if (!row) throw notFound();
  return toRule(row);
}

/** Frees the position just above the rule `beforeId`, or finds the one after the last rule. */
function makeRoom(store: Store, companyId: string, beforeId: string | undefined): number {
  if (beforeId === undefined) {
    const last = store.get<{ position: number | null }>(
      'SELECT max(position) AS position FROM rules WHERE company_id = ?',
      companyId,
    );
    return (last?.position ?? 0) + 1;
  }
  const next = store.get<{ position: number }>(
    'SELECT position FROM rules WHERE company_id = ? AND id = ?',
    companyId,
    beforeId,
  );
  if (!next) throw notFound();
  store.run(
    'UPDATE rules SET position = position + 1 WHERE company_id = ? AND position >= ?',
    companyId,
    next.position,
  );
  return next.position;
}

type History = Pick<Rule, 'id' | 'createdAt' | 'hits' | 'lastUsedAt'>;

export const newHistory = (): History => ({
  id: randomUUID(),
  createdAt: new Date().toISOString(),
  hits: 0,
  lastUsedAt: null,
});

export function insertRule(
  store: Store,
  companyId: string,
  input: RuleInput,
  beforeId?: string,
  { id, createdAt, hits, lastUsedAt } = newHistory(),
): Rule {
  const position = makeRoom(store, companyId, beforeId);
  store.run(
    `INSERT INTO rules (id, company_id, position, permission_type, resource_prefix, access, exact, only, wildcards, project_id, folder,
       outside, result, description, agent_id, covers_curators, expires_at, enabled, created_at, hits, last_used_at)
     VALUES (:id, :companyId, :position, :permissionType, :resourcePrefix, :access, :exact, :only, :wildcards, :projectId, :folder,
       :outside, :result, :description, :beingId, :coversCurators, :expiresAt, :enabled, :createdAt, :hits, :lastUsedAt)`,
    { ...toColumns(input), id, companyId, position, createdAt, hits, lastUsedAt },
  );
  return getRule(store, companyId, id);
}

export function updateRule(store: Store, companyId: string, id: string, input: RuleInput): Rule {
  store.run(
    `UPDATE rules SET permission_type = :permissionType, resource_prefix = :resourcePrefix, access = :access,
       exact = :exact, only = :only, wildcards = :wildcards, project_id = :projectId, folder = :folder, result = :result, description = :description,
       outside = :outside, agent_id = :beingId, covers_curators = :coversCurators, expires_at = :expiresAt, enabled = :enabled
     WHERE company_id = :companyId AND id = :id`,
    { ...toColumns(input), id, companyId },
  );
  return getRule(store, companyId, id);
}

export function moveRule(store: Store, companyId: string, id: string, beforeId?: string) {
  getRule(store, companyId, id);
  store.run('UPDATE rules SET position = ? WHERE id = ?', makeRoom(store, companyId, beforeId), id);
}

export function deleteRule(store: Store, companyId: string, id: string) {
  if (store.run('DELETE FROM rules WHERE company_id = ? AND id = ?', companyId, id).changes === 0) throw notFound();
}
