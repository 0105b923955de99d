import type { Actor, AgentActor, BoardActor } from '../../shared/access.ts';
import { AssentError } from '../../shared/errors.ts';
import { machineOf } from '../access/machines.ts';
import type { Gate } from '../gate/gate.ts';
import type { Caller } from '../gate/judge.ts';
import { accountsOf } from '../identity/accounts/index.ts';
import { sessionActor } from '../identity/actors.ts';
import { authenticate } from '../identity/identify.ts';
import { isTeamMode } from '../network/in-force.ts';
import { homeCompanyId, refused } from './permit.ts';
import { checkReach } from './reach.ts';
import type { Door } from './route.ts';

const RUN_HEADER = 'x-assent-run-id';
const BAD_CREDENTIAL = 'The credential is unknown, expired or revoked.';

/** The actor that a credential stands for. One that has ended is audited; one that never was is only turned away. */
export async function holderOf(gate: Gate, credential: string | undefined, request: Request): Promise<Actor> {
  const { actor, ended } = await authenticate(gate.store, credential ?? '', gate.now());
  const call = (who: Actor) => ({ gate, actor: who, companyId: homeCompanyId(gate, who), request });
  if (ended) throw refused(call(ended), { reason: 'unauthenticated', detail: BAD_CREDENTIAL });
  if (!actor) throw new AssentError('unauthorized', BAD_CREDENTIAL);

  const claimedRun = request.headers.get(RUN_HEADER);
  if (claimedRun !== null && claimedRun !== (actor.kind === 'agent' && actor.runId)) {
    throw refused(call(actor), {
      reason: 'run_mismatch',
      detail: "X-Assent-Run-Id does not name this credential's run.",
    });
  }
  return actor;
}

/** The person that a browser's cookie and its page's proof stand for. `changes` is true for a write or an upgrade. */
export async function sessionHolderOf(
  gate: Gate,
  proof: string,
  { incoming }: Door,
  changes: boolean,
): Promise<BoardActor> {
  const { cookie = '', origin } = incoming?.headers ?? {};
  // Stage 1 has refused every origin but the gate's own, and a browser always names one for these.
  if (changes && origin === undefined) throw new AssentError('forbidden', 'A session must send its Origin with this.');
  const id = isTeamMode(gate) ? await (await accountsOf(gate.store)).sessionId(cookie, proof) : undefined;
  const actor = id && sessionActor(gate.store, id, gate.now());
  if (!actor) throw new AssentError('unauthorized', 'The session has ended. Sign in again.');
  return actor;
}

/** Without a home folder, `~` in a deny would miss, so an agent that has none on record is not served from afar. */
export function agentCaller(gate: Gate, actor: AgentActor, door: Door, signal: AbortSignal): Caller {
  const machine = machineOf(gate, actor.agentId);
  if (!machine.isLocal || checkReach(gate, door).isLocal) return { actor, machine, signal };
  throw new AssentError(
    'forbidden',
    "This agent belongs to the gate's own machine, and the call came from another or through a proxy. " +
      'Add an agent for that machine with "assent connect --url" or "assent join".',
  );
}
