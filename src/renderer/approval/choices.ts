import type { Answer, AskedEffect, Remember, RequestQuestion } from '../../shared/approval.ts';
import { graveFirst } from './grave-first.ts';

/** What the person has set beside the buttons. */
export interface Choices {
  remember?: Remember;
  keep: boolean;
  /** By the effect's place in `memorableEffects`: an index into its scopes, or `NO_SCOPE`. Else the suggested one. */
  scopes: Record<number, number>;
  addProject: boolean;
}

export const NO_SCOPE = -1;
export const FIRST_CHOICES: Choices = { keep: false, scopes: {}, addProject: false };

/** Laptops restart within a week. */
export const isKeptByDefault = (remember?: Remember) => remember === '7d' || remember === '30d';

export const openEffects = ({ effects }: RequestQuestion) =>
  effects.filter(({ result, decidedBy }) => result === 'AskUser' && decidedBy.source !== 'command');

/** Effects that offer the very same scopes are chosen for once. */
export function memorableEffects(question: RequestQuestion): AskedEffect[] {
  const offering = graveFirst(openEffects(question)).filter(({ scopes }) => scopes.length > 0);
  return [
    ...new Map(offering.map((each) => [JSON.stringify([each.scopes, each.allowCanBeRemembered]), each])).values(),
  ];
}

export function answerOf(question: RequestQuestion, choices: Choices, result: Answer['result']): Answer {
  const { remember, keep } = choices;
  const allows = result === 'Allowed';
  const addProject = (allows && choices.addProject) || undefined;
  if (!remember) return { result, addProject };
  const scopes = memorableEffects(question).flatMap((effect, index) =>
    allows && !effect.allowCanBeRemembered ? [] : (effect.scopes[choices.scopes[index] ?? effect.suggested] ?? []),
  );
  return { result, remember, keep, scopes, addProject };
}
