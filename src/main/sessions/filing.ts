// Sorts the audit log's new decisions into sessions. It runs after the decisions, so none of them waits for it.
import type { AuditEntry } from '../../shared/audit.ts';
import { toEntry, type AuditRow } from '../audit/log.ts';
import { agentSessionId } from '../identity/agent-session.ts';
import {
  addCounts,
  findSession,
  keepLatestSessions,
  periodOf,
  saveSession,
  type StoredSession,
} from '../store/agent-sessions.ts';
import type { Store } from '../store/database.ts';
import { dropStepsUpTo, insertStep, readCursor, writeCursor } from '../store/session-steps.ts';
import { countSteps, stepOf, sumOf } from './steps.ts';

export const SESSIONS_PER_AGENT = 1000;
const STEPS_PER_SESSION = 20_000;
const BATCH_ROWS = 100;
/** Limits how many old entries are filed, since only entries written without a running gate can be this far behind. */
const LONGEST_BACKLOG = 10_000;

export type SessionKey = Pick<StoredSession, 'companyId' | 'agentId' | 'agentName' | 'clientId'>;

export const including = (list: string[], item: string) => (list.includes(item) ? list : [...list, item]);

/** The stored session, or a new one that is yet to be saved. Either is marked as active at that time. */
export function openSession(store: Store, key: SessionKey, at: number): StoredSession {
  const id = agentSessionId(key.agentId, key.clientId);
  const stored = findSession(store, id);
  if (stored) return { ...stored, agentName: key.agentName, activeAt: Math.max(at, stored.activeAt) };
  keepLatestSessions(store, key.agentId, SESSIONS_PER_AGENT - 1);
  return {
    ...{ ...key, id, startedAt: at, activeAt: at, finishedAt: null, title: null },
    ...{ projectId: null, folder: null, branch: null, worktree: null, projectIds: [], ownerIds: [] },
    ...{ lastNumber: 0, calls: 0, asked: 0, refused: 0 },
  };
}

function fileInSession(store: Store, companyId: string, entries: AuditEntry[]) {
  const [first] = entries;
  if (!first) return;
  const key = { companyId, agentId: first.callerId, agentName: first.callerName, clientId: first.sessionId ?? '' };
  const session = openSession(store, key, Date.parse(first.timestamp));
  const steps = entries.map((entry) => stepOf(entry, ++session.lastNumber));
  for (const { stage, projectId, cwd } of entries) {
    // Do not record a project that refused the call, or the session's owner could lose the right to see it.
    if (stage === 'authorize' || stage === 'identify') continue;
    session.projectIds = including(session.projectIds, projectId ?? '');
    if (projectId !== undefined || session.projectId === null)
      Object.assign(session, { projectId: projectId ?? null, folder: cwd ?? session.folder });
  }
  saveSession(store, {
    ...session,
    ...sumOf([session, countSteps(steps)]),
    activeAt: Math.max(session.activeAt, ...steps.map(({ at }) => at)),
    finishedAt: steps.some(({ isCall }) => isCall) ? null : session.finishedAt,
  });
  for (const step of steps) insertStep(store, session.id, step);
  for (const [period, own] of Map.groupBy(steps, ({ at }) => periodOf(at)))
    addCounts(store, session.id, period, countSteps(own));
  dropStepsUpTo(store, session.id, session.lastNumber - STEPS_PER_SESSION);
}

/** Files the next few decisions. Returns their companies, and nothing once it has caught up. */
export function fileBatch(store: Store): string[] {
  const rows = store.all<AuditRow>(
    `SELECT * FROM audit WHERE id > max(?, (SELECT max(id) FROM audit) - ?) AND kind = 'decision' ORDER BY id LIMIT ?`,
    ...[readCursor(store), LONGEST_BACKLOG, BATCH_ROWS],
  );
  const last = rows.at(-1);
  if (!last) return [];
  const byCompany = Map.groupBy(rows, ({ company_id }) => company_id);
  store.transaction(() => {
    for (const [companyId, own] of byCompany) {
      const bySession = Map.groupBy(own.map(toEntry), ({ callerId, sessionId = '' }) => `${callerId} ${sessionId}`);
      for (const entries of bySession.values()) fileInSession(store, companyId, entries);
    }
    writeCursor(store, last.id);
  });
  return [...byCompany.keys()];
}
