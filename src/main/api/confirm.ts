import { randomUUID } from 'node:crypto';
import type { BoardActor } from '../../shared/access.ts';
import { AssentError } from '../../shared/errors.ts';
import type { Gate } from '../gate/gate.ts';
import { boardActor } from '../identity/identify.ts';

export const CONFIRM_HEADER = 'x-assent-confirm';

/** Shows a person the very call that the command line wants to make. It then runs, once, as that person. */
export async function confirmInWindow(
  gate: Gate,
  call: { summary: string; route: string; body: unknown },
  signal: AbortSignal,
): Promise<BoardActor> {
  const { summary, route, body } = call;
  const ending = await gate.approvals.ask({
    companyId: gate.founding.companyId,
    responsibleUserId: gate.founding.userId,
    question: {
      kind: 'administration',
      summary,
      route,
      details: body === undefined ? '' : JSON.stringify(body, null, 2),
    },
    key: randomUUID(),
    timeoutMs: gate.snapshots.settings.timeoutSeconds * 1000,
    signal,
  });
  if (ending.how === 'answered' && ending.answer.result === 'Allowed') return boardActor(gate.store, ending.by.id);
  throw new AssentError(
    'forbidden',
    ending.how === 'answered' ? 'It was denied in Assent.' : 'Nobody confirmed it in Assent, so nothing was done.',
  );
}
