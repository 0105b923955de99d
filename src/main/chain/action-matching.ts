import type { Action, RunEffect } from '../../shared/effect.ts';

export const beginsWith = (words: string[], prefix: string[]) => prefix.every((word, index) => words[index] === word);

/** Only a rule for reading commands also covers commands with further words. */
export function actionCovers(outer: Action, inner: Action): boolean {
  const isSameLength = outer.words.length === inner.words.length;
  return (
    outer.only === inner.only && beginsWith(inner.words, outer.words) && (isSameLength || outer.only === 'reading')
  );
}

/** Whether a command is among those that a rule with `only` names. */
export function isInAction(rule: Action, { actions, words, literalWords }: RunEffect): boolean {
  if (rule.only !== 'reading') return actions.some((action) => actionCovers(rule, action));
  const isRead = actions.some(({ only }) => only === 'reading');
  return isRead && rule.words.length <= literalWords && beginsWith(words, rule.words);
}

/** The command with the words of its prefix tool put back, as a rule written for `rtk git commit` names it. */
export function withPrefixTool(effect: RunEffect): RunEffect | undefined {
  const { prefixTool, words, literalWords } = effect;
  if (!prefixTool) return undefined;
  const length = prefixTool.length + literalWords;
  return { ...effect, prefixTool: undefined, words: [...prefixTool, ...words], literalWords: length };
}
