// What a caller is told for each way that a question can end.
import type { Answer } from '../../shared/approval.ts';
import { denial, type Decision, type EffectTrace } from '../../shared/decision.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Ending } from '../approvals/queue.ts';

const noteOf = ({ message }: Answer) => message?.trim() || undefined;

export const allowedBy = (
  answer: Answer,
  effects: EffectTrace[],
  explanation = 'The person allowed this.',
): Decision => ({
  result: 'Allowed',
  reason: 'answered',
  stage: 'approval',
  explanation,
  message: noteOf(answer),
  effects,
});

/** The denial for a question that ended other than by a person's allow. */
export function denialFor(ending: Ending): Decision {
  switch (ending.how) {
    case 'answered':
      return { ...denial('approval', 'answered', 'The person denied this.'), message: noteOf(ending.answer) };
    case 'timeout':
      return denial(
        'approval',
        'timeout',
        'Nobody answered in time, so this is denied. The person can allow it under "Missed" in Assent; then try it again.',
      );
    case 'withdrawn':
      return denial('approval', 'cancelled', 'The caller stopped waiting.');
    case 'quit':
      return denial('approval', 'cancelled', 'Assent quit before anyone answered. Ask the person to start it again.');
    case 'crowded':
      return denial(
        'approval',
        'needs_approval',
        `This agent has too much waiting (the limit is ${LIMITS.waitingPerAgent} questions, or fewer large ones). Try again once they are answered.`,
      );
    case 'settled':
      return denial('approval', 'cancelled', 'The rules changed while this waited. Try it again.');
  }
}
