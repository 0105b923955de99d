import { denial } from '../../shared/decision.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { OutsideEffect } from '../../shared/undo.ts';
import type { Recorder } from '../audit/recorder.ts';
import { redactorFor } from '../audit/redact.ts';
import { judgeEffects } from '../chain/chain.ts';
import { rootHolding, type Situation } from '../chain/situation.ts';
import { effectsOutside } from '../checkpoints/call-plan.ts';
import type { CallKey, Checkpoint, Checkpoints } from '../checkpoints/checkpoints.ts';
import { agentSessionId } from '../identity/agent-session.ts';
import { BACKGROUND } from '../sandbox/own-jobs.ts';
import type { ConnectionJudge } from '../sandbox/network/judge.ts';
import { compileProfile } from '../sandbox/profile.ts';
import type { Refusal } from '../sandbox/refusals.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { pathsLeftToSandbox, wideningOf } from '../sandbox/widening.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { resultOfExit } from '../sessions/steps.ts';
import { sandboxRoots } from './command-line.ts';
import type { Caller, Chain } from './judgement.ts';

/** Makes the judge for the connections of a command that was allowed to run confined. */
export type ConnectionJudges = (caller: Caller, command: GateRequest, situation: Situation) => ConnectionJudge;

interface Parts {
  checkpoints: Checkpoints;
  sandbox: Sandbox;
  recorder: Recorder;
  sessions: Sessions;
  judgeFor: ConnectionJudges;
}

/** Whether a rule or a remembered answer lets confined code write a path that no checkpoint holds. */
function mayLose(path: string, situation: Situation): boolean {
  const write = {
    permissionType: 'FileAccess',
    access: 'write',
    summary: 'changes_unrecorded',
    sensitive: 'destroys_work',
  } as const;
  return judgeEffects([{ ...write, resource: path, named: path }], situation)[0]?.result === 'Allowed';
}

function redacted(outside: OutsideEffect[], { attempts }: GateRequest): OutsideEffect[] {
  if (outside.length === 0) return outside;
  const redact = redactorFor(attempts.map(({ resource }) => resource));
  return outside.map((each) => ({ ...each, what: redact(each.what) }));
}

/** With more nearby worktrees than this, all are read-only, since recording them would slow every command. */
const MOST_NEARBY_ROOTS = 4;

/** The other worktrees that a line's confined code could write without naming them. */
function nearbyRoots({ plan, confinement, effects, situation, scope }: Chain): string[] {
  const runsCode = effects.some((effect) => effect.permissionType === 'CommandLine' && effect.runsProjectCode);
  if (!confinement?.isConfined || !runsCode) return [];
  // A task's folder is recorded with the checkout that holds it.
  const roots = sandboxRoots(situation, scope).map((folder) => rootHolding(folder, situation.projects) ?? folder);
  return [...new Set(roots)].filter((root) => !plan?.roots.some((named) => named.root === root));
}

/** Prepares an allowed call: makes its checkpoint, and issues its ticket for the sandbox. */
export class Release {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Records what a call may change. */
  checkpoint(chain: Chain): Promise<Checkpoint> | undefined {
    const { roots = [] } = chain.plan ?? {};
    if (roots.length === 0) return undefined;
    const nearby = nearbyRoots(chain);
    return this.#parts.checkpoints.takeAll(roots, nearby.length > MOST_NEARBY_ROOTS ? [] : nearby);
  }

  /** Returns the ticket of a confined command. A call for which this throws must be denied. */
  release(caller: Caller, request: GateRequest, chain: Chain, checkpoint?: Checkpoint): string | undefined {
    const { checkpoints, sandbox } = this.#parts;
    const { plan, verdicts, situation, confinement } = chain;
    if (!plan) return undefined;
    const key = { session: agentSessionId(caller.actor.agentId, request.sessionId), callId: request.callId };
    const happening = verdicts.flatMap(({ effect, decidedBy }) => (decidedBy.source === 'sandbox' ? [] : effect));
    const kept = [...plan.roots.map(({ root }) => root), ...situation.places.scratch];
    const outside = redacted(effectsOutside(happening, kept), request);
    const isCommand = confinement !== undefined;
    const background = request.isBackground ?? (isCommand && BACKGROUND.test(request.attempts[0].resource));
    const isTracked = checkpoint !== undefined || outside.length > 0;

    const ticket = confinement?.isConfined
      ? this.#issue(caller, request, chain, checkpoint, isTracked ? key : undefined)
      : undefined;
    const { writes, namesAll } = plan;
    if (isTracked) checkpoints.begin(checkpoint?.parts ?? [], { ...key, background, writes, namesAll, outside });
    if (!ticket && plan.roots.length > 0) sandbox.beforeUnconfined({ writes, isCommand });
    return ticket;
  }

  #issue(caller: Caller, request: GateRequest, chain: Chain, checkpoint?: Checkpoint, key?: CallKey): string {
    const { checkpoints, sandbox, sessions, judgeFor } = this.#parts;
    const { situation, scope, closed, effects, verdicts } = chain;
    const { agentId, runId } = caller.actor;
    const roots = sandboxRoots(situation, scope);
    const parts = checkpoint?.parts.filter((part) => part.ok) ?? [];
    const recorded = (checkpoint?.parts ?? []).flatMap((part) => (part.ok ? part.paths : part.root));
    const unrecorded = roots.flatMap(
      (root) => parts.find((part) => part.root === root)?.tooLarge ?? checkpoints.tooLarge(root),
    );
    const lacking = nearbyRoots(chain).filter((root) => !recorded.includes(root));
    const tooLarge = [...new Set([...(checkpoint?.tooLarge ?? []), ...unrecorded, ...lacking])].filter(
      (path) => !mayLose(path, situation),
    );
    const limits = { situation, scope, closed, effects, tooLarge, recorded };
    const plain = compileProfile(limits);
    const widening = wideningOf(verdicts, plain.places);
    const isWidened = Object.values<readonly unknown[]>({ ...widening }).some(({ length }) => length > 0);
    const sessionId = agentSessionId(agentId, request.sessionId);
    return sandbox.issue({
      command: request.program?.script ?? request.attempts[0].resource,
      mayRun: request.program?.mayRun,
      profile: isWidened ? compileProfile({ ...limits, widening }) : plain,
      named: pathsLeftToSandbox(verdicts),
      sessionId,
      networkKey: JSON.stringify([sessionId, runId, situation.project?.id]),
      judge: judgeFor(caller, request, situation),
      onRefusal: (refusal) => this.#recordRefusal(caller, request, situation, refusal),
      onEnd({ status, leftProcesses }) {
        sessions.noteResult({ ...caller, ...request }, request.callId, resultOfExit(status), 'sandbox');
        return key && checkpoints.end({ ...key, background: leftProcesses });
      },
    });
  }

  #recordRefusal({ actor }: Caller, request: GateRequest, { project }: Situation, refusal: Refusal) {
    const { path, isHost, access, message } = refusal;
    const permissionType = isHost ? 'NetworkAccess' : path.startsWith('$') ? 'DataAccess' : 'FileAccess';
    const { cwd, tool, sessionId, callId, subagent, attempts } = request;
    const refused: GateRequest = {
      ...{ cwd, tool, sessionId, callId, subagent },
      attempts: [{ permissionType, resource: path, access }],
      runningCommand: attempts[0].resource,
    };
    this.#parts.recorder.decision(actor, refused, denial('sandbox', 'confined', message), { projectId: project?.id });
  }
}
