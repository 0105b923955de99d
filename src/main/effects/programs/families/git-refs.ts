// Whether a git command may give a branch, a tag or the index contents that confined code has prepared.
import { mayBeMany, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';

export const exists = (call: Invocation, word: Argument) =>
  word.isGlob ?? call.place.machine.disk.kind(call.folderAt(word) ?? '') !== undefined;

/** Whether the remote is given as a path, where confined code can have made a repository. */
export function hasLocalRemote(call: Invocation): boolean {
  // All of pull's options are listed, so only another command's first operand may be an unknown flag's value.
  const mayBeLater = call.subcommands[0] !== 'pull' && call.hasUnlistedFlag;
  return [...call.values('--repo'), ...call.operands.slice(0, mayBeLater ? undefined : 1)].some(
    (remote) =>
      /^([./~]|file:)/.test(remote.text) ||
      ['', '.git', '.bundle'].some((ending) => exists(call, { ...remote, text: remote.text + ending })),
  );
}

/** Only these commands take paths after `--`. The others take commits there too. */
const TAKES_PATHS = /^(checkout|restore|reset|stash)$/;

export const wordsBeforePaths = ({ subcommands: [subcommand = ''], operands, afterDashes }: Invocation) =>
  TAKES_PATHS.test(subcommand) ? operands.filter((word) => !afterDashes.includes(word)) : operands;

/** These take their contents from the working tree or a remote, change no branch, or are asked about themselves. */
const KEEPS_REFS =
  /^(add|commit|pull|checkout|switch|merge|rebase|cherry-pick|revert|mv|rm|clean|gc|submodule|archive|format-patch)$/;

/** Git refuses a word that names both a commit and a file, unless `--` or a mode such as `--soft` settles it. */
const isOnlyPath = (call: Invocation, word: Argument) =>
  exists(call, word) && !call.args.some(({ text }) => /^--(soft|mixed|keep|merge|hard)?$/.test(text));

export function movesRefs(call: Invocation): boolean {
  const { subcommands, operands, args, traits } = call;
  const [subcommand = '', action = operands[0]?.text ?? ''] = subcommands;
  if (traits.nature === 'reads') return false;
  switch (subcommand) {
    case 'branch':
    case 'tag':
      if (call.has('-u')) return !args.some(({ text }) => /^(--set-upstream-to=)?origin\//.test(text));
      return (
        !call.has('-d', '-D') && (operands.slice(1).some(({ text }) => text !== 'HEAD') || operands.some(mayBeMany))
      );
    case 'reset':
      return wordsBeforePaths(call)
        .slice(0, 1)
        .some((word) => word.text !== 'HEAD' && !isOnlyPath(call, word));
    case 'restore':
      return call.has('-s');
    case 'fetch':
    case 'push':
      return hasLocalRemote(call);
    case 'config':
      if (/^user\.\w+$/.test(operands[0]?.text ?? '') && !call.hasUnlistedFlag) return false;
      return operands.some(({ text, computed }) => computed ?? /^(branch|remote|url)\./i.test(text));
    case 'lfs':
      return !/^(install|pull|fetch|push|track|untrack|status|ls-files)$/.test(action);
    case 'remote':
      return !/^(prune|update)$/.test(action);
    case 'stash':
    case 'worktree':
      return /^(store|add)$/.test(action);
    default:
      return !KEEPS_REFS.test(subcommand);
  }
}
