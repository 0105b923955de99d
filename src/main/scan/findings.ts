// Sums up outcomes for people to read.
import { resourceOf } from '../../shared/request.ts';
import type { Finding } from '../../shared/scan.ts';
import { clipped } from '../../shared/visible.ts';
import { redactorFor } from '../audit/redact.ts';
import type { Outcome } from './replay.ts';

const MOST_QUESTIONS = 10;
const MOST_RISKS = 25;
const SHOWN_LENGTH = 240;

type OpenEffect = Outcome['open'][number];

export const countOf = (outcomes: readonly Outcome[]) => outcomes.reduce((sum, { call }) => sum + call.times, 0);

export const questionsIn = (outcomes: readonly Outcome[]) => outcomes.filter(({ result }) => result === 'AskUser');

/** A program that Assent does not know is no risk by itself. */
const isRisky = ({ result, sensitive, onceOnly }: OpenEffect) =>
  result === 'Denied' || onceOnly === true || (sensitive !== undefined && sensitive !== 'runs_program');

export const risksIn = (outcomes: readonly Outcome[]) => outcomes.filter(({ open }) => open.some(isRisky));

/** Each outcome counts for its first effect that fits. */
function commonest(outcomes: readonly Outcome[], fits: (effect: OpenEffect) => boolean, most: number): Finding[] {
  const groups = new Map<string, { effect: OpenEffect; outcome: Outcome; times: number }>();
  for (const outcome of outcomes) {
    const effect = outcome.open.find(fits);
    if (!effect) continue;
    const key = `${effect.summary} ${effect.result} ${effect.resource}`;
    groups.set(key, { effect, outcome, times: (groups.get(key)?.times ?? 0) + outcome.call.times });
  }
  return [...groups.values()]
    .sort((a, b) => b.times - a.times)
    .slice(0, most)
    .map(({ effect: { permissionType, resource, summary, sentence, sensitive, result }, outcome, times }) => {
      // The whole line may say that a word is a secret where the effect alone does not.
      const shown = clipped(redactorFor([resourceOf(outcome.call.request), resource])(resource), SHOWN_LENGTH);
      return { permissionType, resource: shown, summary, sentence, sensitive, result, times };
    });
}

export const commonestQuestions = (outcomes: readonly Outcome[]) =>
  commonest(questionsIn(outcomes), () => true, MOST_QUESTIONS);

/** Each kind of risk gets its share of the list, so that a common one does not hide a rare one. */
export function commonestRisks(outcomes: readonly Outcome[]): Finding[] {
  const kindOf = ({ open }: Outcome) => open.find(isRisky)?.sensitive;
  const kinds = [...Map.groupBy(risksIn(outcomes), kindOf).values()];
  return kinds.flatMap((kind) => commonest(kind, isRisky, Math.floor(MOST_RISKS / kinds.length)));
}
