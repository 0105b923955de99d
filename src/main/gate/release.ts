import { denial } from '../../shared/decision.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { Recorder } from '../audit/recorder.ts';
import { redactorFor } from '../audit/redact.ts';
import { judgeEffects } from '../chain/chain.ts';
import type { Situation } from '../chain/situation.ts';
import { effectsOutside } from '../checkpoints/call-plan.ts';
import type { CallKey, Checkpoint, Checkpoints } from '../checkpoints/checkpoints.ts';
import { agentSessionId } from '../identity/agent-session.ts';
import { compileProfile } from '../sandbox/profile.ts';
import type { Refusal } from '../sandbox/refusals.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { wideningOf } from '../sandbox/widening.ts';
import { sandboxRoots } from './command-line.ts';
import type { ConnectionJudges } from './connections.ts';
import type { Caller, Chain } from './judge.ts';

interface Parts {
  checkpoints: Checkpoints;
  sandbox: Sandbox;
  recorder: Recorder;
  judgeFor: ConnectionJudges;
}

/** A lone `&`, which leaves a process running. */
const BACKGROUND = /(?<![&>|<])&(?![&>])/;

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

/** Does what must precede an allowed call: its checkpoint, and its ticket for the sandbox. */
export class Release {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Records the project, for a call that may change one. */
  checkpoint({ plan }: Chain): Promise<Checkpoint> | undefined {
    return plan?.root === undefined ? undefined : this.#parts.checkpoints.take(plan.root, plan.files);
  }

  /** Returns the ticket of a confined command. A call for which this throws must be denied. */
  release(caller: Caller, request: GateRequest, chain: Chain, checkpoint?: Checkpoint): string | undefined {
    const { checkpoints, sandbox } = this.#parts;
    const { plan, verdicts, situation, confinement } = chain;
    if (!plan) return undefined;
    const key = { session: agentSessionId(caller.actor.agentId, request.sessionId), callId: request.callId };
    const happening = verdicts.flatMap(({ effect, decidedBy }) => (decidedBy.source === 'sandbox' ? [] : effect));
    const redact = redactorFor(request.attempts.map(({ resource }) => resource));
    const outside = effectsOutside(happening, [plan.root ?? [], situation.places.scratch].flat()).map((each) => ({
      ...each,
      what: redact(each.what),
    }));
    const isCommand = confinement !== undefined;
    const background = request.isBackground ?? (isCommand && BACKGROUND.test(request.attempts[0].resource));
    const isTracked = checkpoint !== undefined || outside.length > 0;

    const ticket = confinement?.isConfined
      ? this.#issue(caller, request, chain, checkpoint, isTracked ? key : undefined)
      : undefined;
    if (isTracked) checkpoints.begin(checkpoint, { ...key, background, writes: plan.writes, outside });
    if (!ticket && plan.root) sandbox.beforeUnconfined({ writes: plan.writes, isCommand });
    return ticket;
  }

  #issue(caller: Caller, request: GateRequest, chain: Chain, checkpoint?: Checkpoint, key?: CallKey): string {
    const { checkpoints, sandbox, judgeFor } = this.#parts;
    const { situation, scope, closed, effects, verdicts } = chain;
    const { agentId, runId } = caller.actor;
    const roots = sandboxRoots(situation, scope);
    const unrecorded = checkpoint?.ok ? checkpoint.tooLarge : roots.flatMap((root) => checkpoints.tooLarge(root));
    const tooLarge = unrecorded.filter((path) => !mayLose(path, situation));
    const plain = compileProfile({ situation, scope, closed, effects, tooLarge });
    const widening = wideningOf(verdicts, plain.places);
    const isWidened = Object.values<readonly unknown[]>({ ...widening }).some(({ length }) => length > 0);
    const sessionId = agentSessionId(agentId, request.sessionId);
    return sandbox.issue({
      command: request.attempts[0].resource,
      profile: isWidened ? compileProfile({ situation, scope, closed, effects, tooLarge, widening }) : plain,
      sessionId,
      networkKey: JSON.stringify([sessionId, runId, situation.project?.id]),
      judge: judgeFor(caller, request, situation),
      onRefusal: (refusal) => this.#recordRefusal(caller, request, situation, refusal),
      onEnd: ({ leftProcesses }) => key && checkpoints.end({ ...key, background: leftProcesses }),
    });
  }

  #recordRefusal({ actor }: Caller, request: GateRequest, { project }: Situation, { path, access, message }: Refusal) {
    const { cwd, tool, sessionId, callId, attempts } = request;
    const refused: GateRequest = {
      ...{ cwd, tool, sessionId, callId },
      attempts: [
        path.startsWith('$')
          ? { permissionType: 'DataAccess', resource: path, access }
          : { permissionType: 'FileAccess', resource: path, access },
      ],
      runningCommand: attempts[0].resource,
    };
    this.#parts.recorder.decision(actor, refused, denial('sandbox', 'confined', message), { projectId: project?.id });
  }
}
