import type { Answer, AskedEffect, Remember, RequestQuestion } from '../../shared/approval.ts';
import { dangerousFirst } from './dangerous-first.ts';

/** The options that the person has chosen for an answer. */
export interface Choices {
  remember?: Remember;
  keep: boolean;
  /** For each of `memorableEffects`, a scope index or `NO_SCOPE`. Defaults to the suggested scope. */
  scopes: Record<number, number>;
  addProject: boolean;
  /** Those of the question's `otherTools` that the answer covers too. */
  tools: string[];
}

export const NO_SCOPE = -1;
export const FIRST_CHOICES: Choices = { keep: false, scopes: {}, addProject: false, tools: [] };

/** Long durations are saved by default, since a restart would otherwise end them early. */
export const isKeptByDefault = (remember?: Remember) => remember === '7d' || remember === '30d';

export const openEffects = ({ effects }: RequestQuestion) =>
  effects.filter(({ result, decidedBy }) => result === 'AskUser' && decidedBy.source !== 'command');

export const isDestructive = (question: RequestQuestion) =>
  openEffects(question).some(({ sensitive }) => sensitive === 'destroys_work');

/** Effects with identical scopes share one choice. */
export function memorableEffects(question: RequestQuestion): AskedEffect[] {
  const offering = dangerousFirst(openEffects(question)).filter(({ scopes }) => scopes.length > 0);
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
  const tools = choices.tools.map((resourcePrefix) => ({
    permissionType: 'Function' as const,
    resourcePrefix,
    exact: true,
  }));
  return { result, remember, keep, scopes: [...scopes, ...tools], addProject };
}
