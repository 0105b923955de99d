import type { CredentialScope, Run, RunOutcome } from '../../shared/run.ts';
import type { Store } from './database.ts';

type Row = Omit<Run, 'scope' | 'workspace'> & Record<'scope' | 'workspace', string>;

const SELECT = `SELECT runs.id, runs.company_id AS companyId, agent_id AS beingId, agents.name AS agentName,
  user_id AS userId, program, project_id AS projectId, trust_preset AS trustPreset, scope, workspace,
  started_at AS startedAt, expires_at AS expiresAt, ended_at AS endedAt, outcome, exit_code AS exitCode
  FROM runs JOIN agents ON agents.id = agent_id`;

const toRun = (row: Row): Run => ({
  ...row,
  scope: JSON.parse(row.scope) as CredentialScope,
  workspace: JSON.parse(row.workspace) as string[],
});

/** Those that have not ended first, then the newest. */
export const listRuns = (store: Store, companyId: string, limit: number) =>
  store
    .all<Row>(
      `${SELECT} WHERE runs.company_id = ? ORDER BY ended_at IS NOT NULL, runs.rowid DESC LIMIT ?`,
      companyId,
      limit,
    )
    .map(toRun);

export function findRun(store: Store, id: string): Run | undefined {
  const row = store.get<Row>(`${SELECT} WHERE runs.id = ?`, id);
  return row && toRun(row);
}

export const isRenewalOf = (store: Store, id: string, renewalHash: string) =>
  store.get('SELECT 1 FROM runs WHERE id = ? AND renewal_hash = ?', id, renewalHash) !== undefined;

export function insertRun(store: Store, run: Run, renewalHash: string, madeWith?: string) {
  store.run(
    `INSERT INTO runs (id, company_id, agent_id, user_id, renewal_hash, program, project_id, trust_preset, scope,
       workspace, started_at, expires_at, made_with)
     VALUES (:id, :companyId, :beingId, :userId, :renewalHash, :program, :projectId, :trustPreset, :scope,
       :workspace, :startedAt, :expiresAt, :madeWith)`,
    { ...run, renewalHash, madeWith, scope: JSON.stringify(run.scope), workspace: JSON.stringify(run.workspace) },
  );
}

export function extendRun(store: Store, id: string, expiresAt: string) {
  store.run('UPDATE runs SET expires_at = ? WHERE id = ?', expiresAt, id);
}

/** A request was denied because the run has no responsible user. This outcome is kept when the run ends. */
export function noteNoResponsibleUser(store: Store, id: string) {
  store.run(`UPDATE runs SET outcome = 'no_responsible_user' WHERE id = ? AND outcome IS NULL`, id);
}

export function endRun(store: Store, id: string, outcome: RunOutcome, exitCode?: number) {
  store.run(
    'UPDATE runs SET ended_at = ?, outcome = coalesce(outcome, ?), exit_code = ? WHERE id = ? AND ended_at IS NULL',
    new Date().toISOString(),
    outcome,
    exitCode,
    id,
  );
}
