// Turns a git command that prints files into a query for their names.
import type { RunEffect } from '../../../../shared/effect.ts';
import type { Argument } from '../../argument.ts';
import { printedFileEffects } from '../../repository/printed-effects.ts';
import type { ContentsQuery } from '../../repository/printed-paths.ts';
import type { Flag } from '../flags.ts';
import type { Invocation } from '../invocation.ts';

const words = (text: string) => text.trim().split(/\s+/);

const PATCH =
  words(`-p -u -U --unified -c --cc -W --function-context --patch-with-stat --word-diff --word-diff-regex --color-words
  --binary --check --diff-merges -L`);
const SUMMARY = words(
  '--stat --shortstat --numstat --dirstat --summary --raw --compact-summary --name-only --name-status -s --quiet',
);
/** These choose commits or files and run nothing, so git is asked with them. */
const SELECTING =
  words(`--all --branches --tags --remotes --glob --exclude --not --merges --no-merges --first-parent --follow --cached --staged
  --merge-base --full-history --full-diff --left-only --right-only --cherry-mark --boundary --ancestry-path --topo-order --date-order
  --author-date-order --no-walk --walk-reflogs -g --root -m -c --cc -i -E -F -P --regexp-ignore-case --extended-regexp --fixed-strings
  --perl-regexp --all-match --invert-grep --simplify-by-decoration --max-parents --min-parents --since --until --author --committer --grep`);
/** git is asked without these. They change which commits a count selects, so the count is left out too. */
const NARROWING = words('-S -G -L --diff-filter --find-object --graph --parents --children --cherry --cherry-pick');

const isOneOf = (names: string[]) => (flag: Flag) => flag.spellings.some((spelling) => names.includes(spelling));
const isCount = (flag: Flag) => isOneOf(['-n', '--skip'])(flag) || /^-\d+$/.test(flag.spellings[0] ?? '');

/** One word, so that git cannot read the value as another flag. */
function asOneWord({ spellings, value }: Flag): string {
  const name = spellings.at(-1) ?? '';
  return value ? `${name}=${value.text}` : name;
}

/** The shell has expanded a glob, and a folder among its matches stands for all that it holds. */
const asPathspec = ({ text, isGlob }: Argument) => (isGlob ? `${text}*` : text);

const earlierGitWrites = ({ line, effect }: Invocation) =>
  line.effects.filter(
    (each): each is RunEffect =>
      each !== effect &&
      each.permissionType === 'CommandLine' &&
      each.writes === true &&
      /(^|\/)(git|gh)$/.test(each.loose.program),
  );

/** Adds the effects of the files that the command prints. `command` is the subcommand to ask git with. */
export function printsFiles(call: Invocation, of: ContentsQuery['of'], command: string[] = []) {
  const before = call.operands.filter((operand) => !call.afterDashes.includes(operand));
  const earlier = earlierGitWrites(call);
  // `$sha:src/a.ts` names its file, whichever commit that is.
  const namesItsFile = ({ text }: Argument) =>
    text.includes(':') && /^[^$`…{]+$/.test(text.slice(text.lastIndexOf(':') + 1));
  const computed = before.filter((operand) => operand.computed);
  const hasComputedFlag =
    call.flags.some(({ value }) => value?.computed) ||
    call.args.some(({ text, computed }) => computed && text.startsWith('-'));
  const isUncertain = hasComputedFlag || call.hasUnlistedFlag || earlier.some(({ summary }) => summary !== 'stages');
  if (command[0] === 'show' && before.length > 0 && computed.length === before.length && computed.every(namesItsFile))
    return;

  const isNarrowed = call.flags.some(isOneOf(NARROWING));
  const selecting = call.flags.filter((flag) => isOneOf(SELECTING)(flag) || (isCount(flag) && !isNarrowed));
  const isHistory =
    of === 'objects' ? computed.some((operand) => !namesItsFile(operand)) : isUncertain || computed.length > 0;
  const query: ContentsQuery = {
    of: isHistory ? 'history' : of,
    command: [
      ...command,
      ...(command[0] === 'stash' ? [] : selecting.map(asOneWord)),
      ...(call.has('--diff-merges') ? ['-m'] : []),
    ],
    operands: before.filter((operand) => !operand.computed).map(asPathspec),
    paths:
      call.afterDashes.some((path) => path.computed) ||
      (call.has('--follow', '--full-diff') && (isHistory || of === 'history'))
        ? []
        : call.afterDashes.map(asPathspec),
    withUncommitted: of !== 'objects' && earlier.length > 0,
  };
  // The commits that the line fetches, and those of a submodule, are not in this repository to look at.
  const isUnseen =
    of !== 'objects' &&
    (earlier.some(({ downloads }) => downloads) || call.values('--submodule').some(({ text }) => text === 'diff'));
  call.add(printedFileEffects(isUnseen ? undefined : query, call.place));
}

/** `log`, `diff`, `show` and similar subcommands, which print files only in some of their formats. */
export function printsPatches(call: Invocation, command: string[]) {
  const [name = ''] = command;
  const isPatchByDefault = /^(diff|show|range-diff)$/.test(command.at(-1) ?? '');
  const isPatch =
    call.flags.some((flag) => flag.isUnknown) ||
    call.has(...PATCH) ||
    (isPatchByDefault && (name === 'range-diff' || !call.has(...SUMMARY)));
  // `show` prints a file that is named by its hash in any format.
  if (!isPatch) return name === 'show' && call.operands.length > 0 ? printsFiles(call, 'objects', command) : undefined;
  if (command.join(' ') === 'stash show') return printsFiles(call, 'command', [...command, '--include-untracked']);
  const canBeAsked = /^(log|show|whatchanged|diff(-tree|-index|-files)?)$/.test(name) && !call.has('-L');
  printsFiles(
    call,
    canBeAsked ? 'command' : 'history',
    name === 'diff-tree' ? [name, '-r', '--no-commit-id'] : command,
  );
}

/** `status -v`, `add -p` and the like print the changes that are not committed yet. */
export function printsChanges(call: Invocation) {
  call.add(
    printedFileEffects(
      { of: 'command', command: ['diff', '--cached'], operands: [], paths: [], withUncommitted: true },
      call.place,
    ),
  );
}
