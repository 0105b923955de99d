import { hash } from 'node:crypto';
import type { Actor, AgentActor } from '../../shared/access.ts';
import type { AuditEntry } from '../../shared/audit.ts';
import { denial, type Decision, type Reason } from '../../shared/decision.ts';
import { localizedOf } from '../../shared/errors.ts';
import type { LiveEvents } from '../../shared/events.ts';
import { msg, explained, type Message } from '../../shared/messages/index.ts';
import { resourceOf, type GateRequest } from '../../shared/request.ts';
import type { Store } from '../store/database.ts';
import { noteNoResponsibleUser } from '../store/runs.ts';
import { appendEntry, type NewEntry } from './log.ts';

export type DecisionContext = Pick<AuditEntry, 'projectId' | 'answeredBy' | 'wasAsked' | 'onlyReads'>;

export const callerOf = (actor: Actor) =>
  actor.kind === 'agent'
    ? { callerId: actor.agentId, callerName: actor.name, runId: actor.runId }
    : { callerId: actor.userId, callerName: actor.name };

function entryOf(actor: AgentActor, request: GateRequest, decision: Decision, context: DecisionContext): NewEntry {
  const { attempts, cwd, tool, sessionId, callId, subagent, changes, runningCommand, resolvedName } = request;
  const ofRequest = {
    kind: 'decision',
    result: decision.result === 'Allowed' ? 'Allowed' : 'Denied',
    attempts,
    cwd,
    tool,
    sessionId,
    callId,
    subagent,
    runningCommand,
    resolvedName,
    permissionType: attempts[0].permissionType,
    access: attempts[0].access,
    resource: resourceOf(request),
    sensitive: decision.effects.some(({ sensitive, onceOnly }) => sensitive ?? onceOnly),
    contents: changes?.map(({ path, after }) => ({
      path,
      bytes: Buffer.byteLength(after),
      sha256: hash('sha256', after),
    })),
  } satisfies Partial<NewEntry>;
  return { ...decision, ...callerOf(actor), ...ofRequest, ...context };
}

/** Writes decisions and refusals to the audit log. */
export class Recorder {
  readonly #store: Store;
  readonly #events: LiveEvents;

  constructor(store: Store, events: LiveEvents) {
    this.#store = store;
    this.#events = events;
  }

  /** Commits the decision and returns it. One that cannot be recorded becomes a denial. */
  decision(actor: AgentActor, request: GateRequest, decision: Decision, context: DecisionContext = {}): Decision {
    const [store, { companyId }] = [this.#store, actor];
    const orphanedRun = decision.reason === 'no_responsible_user' && actor.runId;
    function write() {
      appendEntry(store, companyId, entryOf(actor, request, decision, context));
      if (orphanedRun) noteNoResponsibleUser(store, orphanedRun);
    }
    try {
      // A single statement commits by itself, and faster.
      if (orphanedRun) store.transaction(write);
      else write();
    } catch (error) {
      return denial('audit', 'error', msg('decision.auditFailed', { cause: localizedOf(error) }));
    }
    store.ruleHits.note(decision.effects);
    this.#events.publish({ topic: 'audit', companyId });
    if (orphanedRun) this.#events.publish({ topic: 'access', companyId });
    return decision;
  }

  /** Records a call that was refused before it was judged. `route` is its method and path. */
  refusal(actor: Actor, companyId: string, route: string, { reason, detail }: { reason: Reason; detail: Message }) {
    const entry = { ...callerOf(actor), resource: route, reason, ...explained(detail), sensitive: false };
    const isUnknown = reason === 'unauthenticated' || reason === 'run_mismatch';
    const stage = isUnknown ? 'identify' : reason === 'error' ? 'effects' : 'authorize';
    appendEntry(this.#store, companyId, { ...entry, kind: 'refusal', result: 'Denied', stage });
    this.#events.publish({ topic: 'audit', companyId });
  }
}
