import type { Action, Effect } from '../../../shared/effect.ts';

const SUBCOMMANDS = /^(add|commit|stash|checkout|switch|restore|merge|rebase|cherry-pick|revert|pull)$/;
const ORDINARY_WORD = /^(push|pop|apply|--(no-commit|abort|no-edit))$/;

/** The wider action that holds `words`, if they are everyday work in a local repository. */
export function localWorkAction([program, subcommand = '', ...rest]: string[] = []): Action[] {
  const isEveryday =
    program === 'git' && SUBCOMMANDS.test(subcommand) && rest.every((word) => ORDINARY_WORD.test(word));
  return isEveryday ? [{ only: 'local-work', words: ['git'] }] : [];
}

/** For a line that leaves the sandbox. On their own these commands need no answer, so one may cover them all. */
export function suggestLocalWork(effects: readonly Effect[]) {
  for (const effect of effects) {
    if (effect.permissionType !== 'CommandLine' || effect.leavesSandbox) continue;
    const isLocalWork = ({ only }: Action) => only === 'local-work';
    effect.actions = [...effect.actions.filter(isLocalWork), ...effect.actions.filter((each) => !isLocalWork(each))];
  }
}
