import type { Actor } from '../../shared/access.ts';
import { AssentError } from '../../shared/errors.ts';
import type { Gate } from '../gate/gate.ts';
import { authenticate } from '../identity/identify.ts';
import { homeCompanyId, refused } from './permit.ts';

export const RUN_HEADER = 'x-assent-run-id';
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
