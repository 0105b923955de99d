import type { Counts } from '../../shared/session.ts';
import { MINUTE } from '../../shared/time.ts';
import type { Store } from './database.ts';

export interface StoredSession extends Counts {
  id: string;
  companyId: string;
  agentId: string;
  agentName: string;
  /** The client's own id. Empty for an agent's calls without one. */
  clientId: string;
  startedAt: number;
  activeAt: number;
  finishedAt: number | null;
  title: string | null;
  /** Where it last worked. */
  projectId: string | null;
  folder: string | null;
  branch: string | null;
  worktree: string | null;
  /** Every project that it worked in, with an empty id for work outside any. */
  projectIds: string[];
  /** The people for whom it worked. */
  ownerIds: string[];
  /** The number of its latest step. */
  lastNumber: number;
}

type Row = Omit<StoredSession, 'projectIds' | 'ownerIds'> & Record<'projectIds' | 'ownerIds', string>;

const PERIOD_MS = 15 * MINUTE;

function select(store: Store, where: string, ...values: unknown[]): StoredSession[] {
  const rows = store.all<Row>(
    `SELECT id, company_id AS companyId, agent_id AS agentId, agent_name AS agentName, client_id AS clientId,
       started_at AS startedAt, active_at AS activeAt, finished_at AS finishedAt, title, project_id AS projectId, folder,
       branch, worktree, project_ids AS projectIds, owner_ids AS ownerIds, last_number AS lastNumber, calls, asked, refused
     FROM agent_sessions WHERE ${where}`,
    ...values,
  );
  return rows.map((row) => ({
    ...row,
    projectIds: JSON.parse(row.projectIds) as string[],
    ownerIds: JSON.parse(row.ownerIds) as string[],
  }));
}

export const findSession = (store: Store, id: string) => select(store, 'id = ?', id)[0];

/** The most recently active first. */
export const listSessions = (store: Store, companyId: string) =>
  select(store, 'company_id = ? ORDER BY active_at DESC, rowid DESC', companyId);

/** Ids are hexadecimal, so each one with this beginning sorts before the same text with a `g` after it. */
export const sessionsBeginning = (store: Store, companyId: string, start: string) =>
  select(store, 'id >= ? AND id < ? AND company_id = ?', start, `${start}g`, companyId);

export function saveSession(store: Store, session: StoredSession) {
  store.run(
    `INSERT INTO agent_sessions VALUES (:id, :companyId, :agentId, :agentName, :clientId, :startedAt, :activeAt,
       :finishedAt, :title, :projectId, :folder, :branch, :worktree, :projectIds, :ownerIds, :lastNumber, :calls, :asked,
       :refused)
     ON CONFLICT DO UPDATE SET agent_name = :agentName, active_at = :activeAt, finished_at = :finishedAt, title = :title,
       project_id = :projectId, folder = :folder, branch = :branch, worktree = :worktree, project_ids = :projectIds,
       owner_ids = :ownerIds, last_number = :lastNumber, calls = :calls, asked = :asked, refused = :refused`,
    { ...session, projectIds: JSON.stringify(session.projectIds), ownerIds: JSON.stringify(session.ownerIds) },
  );
}

export function keepLatestSessions(store: Store, agentId: string, count: number) {
  store.run(
    `DELETE FROM agent_sessions WHERE id IN
       (SELECT id FROM agent_sessions WHERE agent_id = ? ORDER BY active_at DESC, rowid DESC LIMIT -1 OFFSET ?)`,
    agentId,
    count,
  );
}

/** Returns whether a session was removed. */
export function expireSessions(store: Store, cutoff: number): boolean {
  return store.transaction(() => {
    const { changes } = store.run('DELETE FROM agent_sessions WHERE active_at < ?', cutoff);
    const older = 'session IN (SELECT id FROM agent_sessions WHERE started_at < :cutoff)';
    store.run(`DELETE FROM session_steps WHERE ${older} AND at < :cutoff`, { cutoff });
    store.run(`DELETE FROM session_counts WHERE ${older} AND period_start < :cutoff`, { cutoff });
    return changes > 0;
  });
}

export const periodOf = (at: number) => at - (at % PERIOD_MS);

export function addCounts(store: Store, session: string, period: number, counts: Counts) {
  store.run(
    `INSERT INTO session_counts VALUES (:session, :period, :calls, :asked, :refused)
     ON CONFLICT DO UPDATE SET calls = calls + :calls, asked = asked + :asked, refused = refused + :refused`,
    { session, period, ...counts },
  );
}

export const countsSince = (store: Store, session: string, since: number) =>
  store.all<Counts>('SELECT * FROM session_counts WHERE session = ? AND period_start >= ?', session, periodOf(since));

export const stoppedSessionIds = (store: Store) =>
  store.all<{ id: string }>('SELECT id FROM stopped_sessions').map(({ id }) => id);

export function writeStopped(store: Store, id: string, isStopped: boolean) {
  store.run(
    isStopped ? 'INSERT OR IGNORE INTO stopped_sessions VALUES (?)' : 'DELETE FROM stopped_sessions WHERE id = ?',
    id,
  );
}
