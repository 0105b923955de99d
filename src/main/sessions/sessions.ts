import type { AgentActor } from '../../shared/access.ts';
import type { LiveEvents } from '../../shared/events.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { SessionLabel } from '../../shared/session-label.ts';
import type { CallOutcome } from '../../shared/session.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import { redact } from '../audit/redact.ts';
import type { RememberedAnswers } from '../chain/remembered.ts';
import { projectHolding, rootHolding } from '../chain/situation.ts';
import type { Checkpoints } from '../checkpoints/checkpoints.ts';
import { realPath, type Machine } from '../effects/machine.ts';
import { absolutePath } from '../effects/paths.ts';
import { agentSessionId } from '../identity/agent-session.ts';
import type { Snapshots } from '../rules/snapshots.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import {
  expireSessions,
  saveSession,
  stoppedSessionIds,
  writeStopped,
  type StoredSession,
} from '../store/agent-sessions.ts';
import { findAllowedCall, writeOutcome } from '../store/session-steps.ts';
import { fileBatch, including, openSession } from './filing.ts';
import { checkoutAt, labelOf, titleOf } from './labels.ts';
import type { CallResult } from './steps.ts';

interface Parts extends FactSource {
  events: LiveEvents;
  snapshots: Snapshots;
  remembered: RememberedAnswers;
  sandbox: Pick<Sandbox, 'stopSession'>;
  checkpoints: Pick<Checkpoints, 'prepare'>;
}

/** The agent, session and folder that a hook call came from. */
export interface Sighting extends Pick<GateRequest, 'sessionId' | 'cwd'> {
  actor: AgentActor;
  machine?: Machine;
}

/** A client's report that a person has sent a prompt, that the model has finished its turn, or that it has quit. */
export type Progress = { event: 'prompt'; prompt?: string } | { event: 'turn_end' | 'session_end' };

/** How long calls are batched before they are filed and the screens are notified. */
const GATHER_MS = 500;

const folderNamed = (cwd?: string) =>
  cwd === undefined || cwd.includes('\0') ? undefined : absolutePath(cwd, undefined);

const isConclusive = (outcome: CallOutcome | null) => outcome !== null && !['ended', 'background'].includes(outcome);

/** Keeps the sessions up to date, and knows which are stopped. A failure to record one never fails a call. */
export class Sessions {
  readonly #parts: Parts;
  readonly #stopped: Set<string>;
  readonly #sightings = new Map<string, Sighting>();
  readonly #changedCompanies = new Set<string>();
  readonly #stopListening: () => void;
  readonly #hourly: NodeJS.Timeout;
  #soon?: NodeJS.Timeout;
  #isExpiryDue = true;
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#stopped = new Set(stoppedSessionIds(parts.store));
    const expireSoon = () => {
      this.#isExpiryDue = true;
      this.#schedule();
    };
    this.#stopListening = parts.events.subscribe(({ topic }) => {
      if (topic === 'audit') this.#schedule();
      if (topic === 'settings') expireSoon();
    });
    this.#hourly = setInterval(expireSoon, HOUR).unref();
    this.#schedule();
  }

  isStopped(id: string): boolean {
    return this.#stopped.has(id);
  }

  /** The same for a request. It is on every decision's path, so the id is computed only if some session is stopped. */
  refuses({ agentId }: AgentActor, { sessionId }: GateRequest): boolean {
    return this.#stopped.size > 0 && this.#stopped.has(agentSessionId(agentId, sessionId));
  }

  /** Takes effect when the open transaction commits. */
  setStopped(id: string, isStopped: boolean) {
    const { store, sandbox } = this.#parts;
    writeStopped(store, id, isStopped);
    store.afterCommit(() => {
      if (!isStopped) return void this.#stopped.delete(id);
      this.#stopped.add(id);
      sandbox.stopSession(id);
    });
  }

  /** Keeps what the audit entry of a call does not say, until that entry is filed. */
  noteCall(sighting: Sighting) {
    const { actor, sessionId = '' } = sighting;
    this.#sightings.set(`${actor.agentId} ${actor.responsibleUserId} ${sessionId}`, sighting);
  }

  /** Stores the session of a call that is about to become a question, and returns its label. */
  noteQuestion(sighting: Sighting): SessionLabel | undefined {
    const session = this.#update(sighting, true);
    const { actor, sessionId } = sighting;
    if (!sessionId) return undefined;
    return session ? labelOf(session) : { id: agentSessionId(actor.agentId, sessionId) };
  }

  noteProgress(sighting: Sighting, progress: Progress) {
    const { actor, sessionId } = sighting;
    if (!sessionId) return;
    this.#update(sighting, true, ({ title }) =>
      progress.event === 'prompt'
        ? { finishedAt: null, title: title ?? titleOf(progress.prompt ?? '') }
        : { finishedAt: Date.now() },
    );
    if (progress.event === 'prompt') this.#safely(() => this.#prepareCheckpoint(sighting));
    if (progress.event !== 'session_end') return;
    // Keep remembered denies, since the agent itself could send this report.
    const id = agentSessionId(actor.agentId, sessionId);
    this.#parts.remembered.forget(({ answer }) => answer.session?.id === id && answer.result === 'Allowed');
    this.#parts.events.publish({ topic: 'remembered', companyId: actor.companyId });
  }

  /** The client's result replaces the sandbox's, since the client knows which exit codes are not failures. */
  noteResult(sighting: Sighting, callId: string | undefined, result: CallResult, from: 'client' | 'sandbox') {
    const { store } = this.#parts;
    if (callId === undefined) return;
    this.#safely(() => {
      this.catchUp();
      const id = agentSessionId(sighting.actor.agentId, sighting.sessionId);
      const step = findAllowedCall(store, id, callId);
      if (!step || (isConclusive(step.outcome) && !(from === 'client' && isConclusive(result.outcome)))) return;
      writeOutcome(store, id, step.number, result.outcome, result.exitCode);
      // The call may have changed the branch.
      this.#store(sighting, false);
    });
  }

  /** Files every decision so far. Call it before reading sessions. */
  catchUp() {
    this.#safely(() => {
      while (this.#fileSome());
    });
  }

  close() {
    this.catchUp();
    this.#isClosed = true;
    this.#stopListening();
    clearTimeout(this.#soon);
    clearInterval(this.#hourly);
  }

  #safely<Result>(work: () => Result): Result | undefined {
    try {
      return this.#isClosed ? undefined : work();
    } catch (error) {
      console.error(error);
      return undefined;
    }
  }

  #update(sighting: Sighting, findsProject: boolean, change?: (session: StoredSession) => Partial<StoredSession>) {
    this.catchUp();
    return this.#safely(() => this.#store(sighting, findsProject, change));
  }

  #store(sighting: Sighting, findsProject: boolean, change?: (session: StoredSession) => Partial<StoredSession>) {
    const { store, snapshots } = this.#parts;
    const { actor, sessionId: clientId = '', cwd, machine = machineOf(this.#parts, actor.agentId) } = sighting;
    const { companyId, agentId, name: agentName, responsibleUserId } = actor;
    const session = openSession(store, { companyId, agentId, agentName, clientId }, Date.now());
    session.ownerIds = including(session.ownerIds, responsibleUserId);
    const named = folderNamed(cwd);
    if (named !== undefined) {
      const folder = realPath(named, machine.disk);
      const projectId = projectHolding(folder, snapshots.of(companyId, machine).projects)?.id ?? null;
      if (findsProject) {
        session.projectIds = including(session.projectIds, projectId ?? '');
        if (projectId !== null || session.projectId === null)
          Object.assign(session, { projectId, folder: redact(named) });
      }
      if (projectId === session.projectId) Object.assign(session, checkoutAt(folder, machine.disk));
    }
    Object.assign(session, change?.(session));
    saveSession(store, session);
    this.#changedCompanies.add(companyId);
    this.#schedule();
    return session;
  }

  /** The model takes seconds to make its first call, and the project can be scanned meanwhile. */
  #prepareCheckpoint({ actor, cwd }: Sighting) {
    const machine = machineOf(this.#parts, actor.agentId);
    const named = folderNamed(cwd);
    if (!machine.isLocal || named === undefined) return;
    const { projects } = this.#parts.snapshots.of(actor.companyId, machine);
    const folder = realPath(named, machine.disk);
    const root = rootHolding(folder, projects);
    if (root && projectHolding(folder, projects)?.level !== 'read') this.#parts.checkpoints.prepare(root);
  }

  /** Returns whether more may be left. */
  #fileSome(): boolean {
    const companyIds = fileBatch(this.#parts.store);
    for (const companyId of companyIds) this.#changedCompanies.add(companyId);
    if (companyIds.length > 0) return true;
    for (const [key, sighting] of this.#sightings) {
      this.#sightings.delete(key);
      this.#store(sighting, false);
    }
    return false;
  }

  #schedule() {
    if (!this.#isClosed) this.#soon ??= setTimeout(() => this.#work(), GATHER_MS).unref();
  }

  /** One batch at a time, so that decisions come in between. */
  #work() {
    const { store, events, snapshots } = this.#parts;
    if (this.#safely(() => this.#fileSome())) return void (this.#soon = setTimeout(() => this.#work()).unref());
    this.#soon = undefined;
    for (const companyId of this.#changedCompanies) events.publish({ topic: 'sessions', companyId });
    this.#changedCompanies.clear();
    if (!this.#isExpiryDue) return;
    this.#isExpiryDue = false;
    this.#safely(() => {
      const days = snapshots.settings.retentionDays;
      if (days !== null && expireSessions(store, Date.now() - days * DAY)) events.publish({ topic: 'sessions' });
    });
  }
}
