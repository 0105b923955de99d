// What a caller is told for each way that a question can end.
import type { Answer } from '../../shared/approval.ts';
import { denial, type Decision } from '../../shared/decision.ts';
import { LIMITS } from '../../shared/limits.ts';
import { msg, explained } from '../../shared/messages/index.ts';
import type { Ending } from '../approvals/queue.ts';

const noteOf = ({ message }: Answer) => message?.trim() || undefined;

export const allowedBy = (
  answer: Answer,
  { effects, confinement }: Pick<Decision, 'effects' | 'confinement'>,
  explanation = msg('decision.allowed'),
): Decision => ({
  result: 'Allowed',
  reason: 'answered',
  stage: 'approval',
  ...explained(explanation),
  message: noteOf(answer),
  effects,
  confinement,
});

/** The denial for a question that ended other than by a person's allow. */
export function denialFor(ending: Ending): Decision {
  switch (ending.how) {
    case 'answered':
      return { ...denial('approval', 'answered', msg('decision.denied')), message: noteOf(ending.answer) };
    case 'timeout':
      return denial('approval', 'timeout', msg('decision.timeout'));
    case 'withdrawn':
      return denial('approval', 'cancelled', msg('decision.cancelled'));
    case 'quit':
      return denial('approval', 'cancelled', msg('decision.quit'));
    case 'crowded':
      return denial('approval', 'needs_approval', msg('decision.tooManyWaiting', { limit: LIMITS.waitingPerAgent }));
    case 'settled':
      return denial('approval', 'cancelled', msg('decision.rulesChanged'));
  }
}
