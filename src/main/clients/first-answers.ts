import { hash } from 'node:crypto';
import type { Decision } from '../../shared/decision.ts';

interface FirstAnswer {
  decision: Decision;
  /** The person was told that the call may leave the client's sandbox. */
  liftsSandbox?: boolean;
}

/** What was decided at a call's first hook event, for its second. That one has no call id, so `call` is its content. */
export interface FirstAnswers {
  /** Replaces what was kept for the same call. A denial keeps nothing. */
  keep(call: unknown, answer: FirstAnswer): void;
  /** Gives an answer out once. */
  take(call: unknown): FirstAnswer | undefined;
}

const LIFE_MS = 60_000;
const MOST_KEPT = 1000;

/** Returns the function that gives each caller its own view. */
export function firstAnswerStore(now: () => number): (caller: unknown) => FirstAnswers {
  const kept = new Map<string, FirstAnswer & { until: number }>();
  return (caller) => {
    const keyOf = (call: unknown) => hash('sha256', JSON.stringify([caller, call]));
    return {
      keep(call, answer) {
        const key = keyOf(call);
        kept.delete(key);
        if (answer.decision.result === 'Allowed') kept.set(key, { ...answer, until: now() + LIFE_MS });
        for (const [oldest, { until }] of kept) {
          if (kept.size <= MOST_KEPT && now() < until) break;
          kept.delete(oldest);
        }
      },
      take(call) {
        const key = keyOf(call);
        const answer = kept.get(key);
        kept.delete(key);
        return answer && now() < answer.until ? answer : undefined;
      },
    };
  };
}
