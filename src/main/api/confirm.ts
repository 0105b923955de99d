import { randomUUID } from 'node:crypto';
import type { Action, BoardActor } from '../../shared/access.ts';
import { AssentError } from '../../shared/errors.ts';
import type { Gate } from '../gate/gate.ts';
import { boardActor } from '../identity/actors.ts';

export const CONFIRM_HEADER = 'x-assent-confirm';

const withoutPasswords = (field: string, value: unknown) => (/password$/i.test(field) ? '…' : value);

/** Shows the very call that the command line wants to make to those who may make it. It then runs, once, as whoever agreed. */
export async function confirmInWindow(
  gate: Gate,
  call: { companyId: string; action: Action; summary: string; route: string; body: unknown },
  signal: AbortSignal,
): Promise<BoardActor> {
  const { companyId, body, ...shown } = call;
  const ending = await gate.approvals.ask({
    companyId,
    responsibleUserId: gate.founding.userId,
    question: {
      ...shown,
      kind: 'administration',
      details: body === undefined ? '' : JSON.stringify(body, withoutPasswords, 2),
    },
    key: randomUUID(),
    timeoutMs: gate.snapshots.settings.timeoutSeconds * 1000,
    signal,
  });
  if (ending.how === 'answered' && ending.answer.result === 'Allowed') {
    return { ...boardActor(gate.store, ending.by.id), byConfirmation: true };
  }
  throw new AssentError(
    'forbidden',
    ending.how === 'answered' ? 'It was denied in Assent.' : 'Nobody confirmed it in Assent, so nothing was done.',
  );
}
