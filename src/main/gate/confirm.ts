import { randomUUID } from 'node:crypto';
import type { Action, BoardActor } from '../../shared/access.ts';
import { AssentError } from '../../shared/errors.ts';
import { msg, english, type Message } from '../../shared/messages/index.ts';
import type { ApprovalQueue } from '../approvals/queue.ts';
import { boardActor } from '../identity/actors.ts';
import type { Snapshots } from '../rules/snapshots.ts';
import type { Founding } from '../store/companies.ts';
import type { Store } from '../store/database.ts';

interface CallToConfirm {
  companyId: string;
  action: Action;
  summary: Message;
  route: string;
  body: unknown;
}

/** Asks a person to confirm a call that the command line makes without a key. Returns whoever agreed. */
export type Confirm = (call: CallToConfirm, signal: AbortSignal) => Promise<BoardActor>;

const withoutPasswords = (field: string, value: unknown) => (/password$/i.test(field) ? '…' : value);

export const confirmer =
  (store: Store, founding: Founding, approvals: ApprovalQueue, snapshots: Snapshots): Confirm =>
  async ({ companyId, body, summary, ...shown }, signal) => {
    const details = body === undefined ? '' : JSON.stringify(body, withoutPasswords, 2);
    const ending = await approvals.ask({
      companyId: companyId || founding.companyId,
      responsibleUserId: founding.userId,
      question: { ...shown, kind: 'administration', summary: english(summary), summaryMessage: summary, details },
      key: randomUUID(),
      timeoutMs: snapshots.settings.timeoutSeconds * 1000,
      signal,
    });
    if (ending.how === 'answered' && ending.answer.result === 'Allowed')
      return { ...boardActor(store, ending.by.id), byConfirmation: true };
    throw new AssentError(
      'forbidden',
      ending.how === 'answered' ? msg('error.access.confirmationDenied') : msg('error.access.notConfirmed'),
    );
  };
