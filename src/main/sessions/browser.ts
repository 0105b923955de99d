import { AssentError, invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type {
  Activity,
  AgentSession,
  SessionDetail,
  SessionState,
  Step,
  TimelineItem,
  TimelineQuery,
} from '../../shared/session.ts';
import { MINUTE } from '../../shared/time.ts';
import { clipped } from '../../shared/visible.ts';
import { Refused, type Permit } from '../access/permit.ts';
import type { ApprovalQueue } from '../approvals/queue.ts';
import { findEntry } from '../audit/log.ts';
import type { Checkpoints } from '../checkpoints/checkpoints.ts';
import { agentSessionId } from '../identity/agent-session.ts';
import { countsSince, listSessions, sessionsBeginning, type StoredSession } from '../store/agent-sessions.ts';
import type { Store } from '../store/database.ts';
import { listProjects } from '../store/projects.ts';
import { latestRefusals, stepsOf, type StoredStep } from '../store/session-steps.ts';
import { ChangedFileCache, netChanges } from './changed-files.ts';
import { labelOf } from './labels.ts';
import { recordedCalls } from './recorded-calls.ts';
import { maySee, mayStop } from './rights.ts';
import type { Sessions } from './sessions.ts';
import { sumOf } from './steps.ts';
import { momentsOf, pageOf, summaryOf, type Row } from './timeline.ts';

interface Parts {
  store: Store;
  sessions: Sessions;
  approvals: ApprovalQueue;
  checkpoints: Checkpoints;
}

/** A client reports no end when it is interrupted or killed, so a session that is silent this long counts as finished. */
const FINISHED_AFTER_MS = 15 * MINUTE;
const MOST_REFUSALS = 5;
const FILES_PER_ROW = 20;
const RESOURCE_LENGTH = 2000;

const iso = (at: number) => new Date(at).toISOString();

/** Shows a person the sessions that they may see, and lets them stop one. */
export class SessionBrowser {
  readonly #parts: Parts;
  readonly #changedFiles: ChangedFileCache;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#changedFiles = new ChangedFileCache(parts.checkpoints);
  }

  list(by: Permit, { limit, dayStart }: { limit: number; dayStart?: string }): Activity {
    const { store, sessions } = this.#parts;
    sessions.catchUp();
    const since = dayStart ? Date.parse(dayStart) : new Date().setHours(0, 0, 0, 0);
    const stateOf = this.#states();
    // A conversation that ended without a call has nothing to show.
    const visible = listSessions(store, by.companyId).filter(
      (session) => (session.lastNumber > 0 || stateOf(session) !== 'finished') && maySee(by, session),
    );
    const today = visible
      .filter(({ activeAt }) => activeAt >= since)
      .map((session) => ({ session, ...sumOf(countsSince(store, session.id, since)) }));
    const refusals = today
      .flatMap(({ session, refused }) =>
        latestRefusals(store, session.id, Math.min(refused, MOST_REFUSALS)).map((step) => ({ session, step })),
      )
      .sort((a, b) => b.step.entryId - a.step.entryId)
      .slice(0, MOST_REFUSALS);
    return {
      sessions: visible
        .slice(0, limit)
        .sort((a, b) => b.startedAt - a.startedAt)
        .map(this.#presenter(by)),
      total: visible.length,
      today: sumOf(today),
      refusals: refusals.flatMap(({ session, step }) =>
        this.#step(step).map((shown) => ({ ...shown, session: labelOf(session) })),
      ),
    };
  }

  async show(by: Permit, reference: string, query: TimelineQuery): Promise<SessionDetail> {
    const { store } = this.#parts;
    const session = this.#find(by, reference);
    const steps = stepsOf(store, session.id);
    // Checkpoints hold the files of the gate's own machine.
    const checkpoints = by.may('instance:manage') ? recordedCalls(store, session.id) : [];
    const editedPaths = ({ entryId }: StoredStep) => findEntry(store, entryId)?.resource.split('\n') ?? [];
    const moments = momentsOf(steps, checkpoints, await this.#changedFiles.of(checkpoints), editedPaths);
    const { rows, next } = pageOf(moments, query);
    return {
      session: this.#presenter(by)(session),
      summary: summaryOf(moments, checkpoints, session.lastNumber),
      timeline: rows.flatMap((row) => this.#item(row)),
      next,
    };
  }

  /** Call it inside a change. */
  setStopped(by: Permit, reference: string, isStopped: boolean): AgentSession {
    const session = this.#find(by, reference);
    if (!mayStop(by, session))
      throw new Refused(by.actor, { reason: 'not_permitted', detail: msg('session.mayNotStop') }, by.companyId);
    this.#parts.sessions.setStopped(session.id, isStopped);
    return { ...this.#presenter(by)(session), state: this.#states(() => isStopped)(session) };
  }

  /** Finds a session by its id, or by a prefix of its id. */
  #find(by: Permit, reference: string): StoredSession {
    const { store, sessions } = this.#parts;
    sessions.catchUp();
    const [session, other] = sessionsBeginning(store, by.companyId, reference).filter(
      (each) => each.id.startsWith(reference) && maySee(by, each),
    );
    if (!session) throw new AssentError('not_found', msg('session.notFound'));
    if (other) throw invalid(msg('session.ambiguous', { id: reference }));
    return session;
  }

  #states(isStopped = (id: string) => this.#parts.sessions.isStopped(id)): (session: StoredSession) => SessionState {
    const asking = this.#parts.approvals
      .waiting()
      .flatMap((question) =>
        question.kind === 'request' ? agentSessionId(question.agent.id, question.sessionId) : [],
      );
    return ({ id, finishedAt, activeAt }) => {
      if (isStopped(id)) return 'stopped';
      if (asking.includes(id)) return 'waiting';
      return finishedAt === null && Date.now() - activeAt < FINISHED_AFTER_MS ? 'working' : 'finished';
    };
  }

  #presenter(by: Permit): (session: StoredSession) => AgentSession {
    const [stateOf, projects] = [this.#states(), listProjects(this.#parts.store, by.companyId)];
    return (session) => {
      const { calls, asked, refused } = session;
      const project = projects.find(({ id }) => id === session.projectId);
      return {
        ...{ ...labelOf(session), calls, asked, refused },
        clientSessionId: session.clientId || undefined,
        agent: { id: session.agentId, name: session.agentName },
        project: project && { id: project.id, name: project.name },
        folder: session.folder ?? undefined,
        state: stateOf(session),
        startedAt: iso(session.startedAt),
        activeAt: iso(session.activeAt),
        mayStop: mayStop(by, session),
      };
    };
  }

  /** Empty if its audit entry has expired. */
  #step({ number, entryId, kind, wasAsked, hosts, outcome, exitCode }: StoredStep): Step[] {
    const entry = findEntry(this.#parts.store, entryId);
    if (!entry) return [];
    const { timestamp, permissionType, access, tool, subagent, result, reason, answeredBy, message } = entry;
    const { explanation, explanationMessage, confinement, resource, runningCommand } = entry;
    return [
      {
        ...{ type: 'step', number, entryId, kind, timestamp, permissionType, access, tool, subagent },
        ...{ result, reason, explanation, explanationMessage, answeredBy, message, confinement },
        resource: clipped(resource, RESOURCE_LENGTH),
        runningCommand: runningCommand && clipped(runningCommand, RESOURCE_LENGTH),
        wasAsked: wasAsked === 1,
        hosts: hosts ? hosts.split(' ') : [],
        outcome: outcome ?? undefined,
        exitCode: exitCode ?? undefined,
      },
    ];
  }

  #item([moment, ...earlier]: Row): TimelineItem[] {
    const changed = netChanges(moment.changes, FILES_PER_ROW);
    const checkpointId = moment.checkpoints.find(({ roots }) => roots.length > 0)?.id;
    if (!moment.step)
      return checkpointId ? [{ type: 'undo', timestamp: iso(moment.undoneAt), checkpointId, changed }] : [];
    const first = earlier.at(-1)?.position;
    return this.#step(moment.step).map((step) => {
      const { timestamp, resource, number: last } = step;
      return first === undefined
        ? { ...step, checkpointId, changed: changed.count > 0 ? changed : undefined }
        : { type: 'reads', timestamp, resource, first, last, count: earlier.length + 1 };
    });
  }
}
