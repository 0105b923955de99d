import { after, isArbitrary, leadOf, literal, mayBeMany, NUMBER, TOKEN, type Argument } from '../../argument.ts';
import { nameFilters } from '../../globs.ts';
import { repositoryAround } from '../../machine.ts';
import { printedFileEffects, printedSettingEffects } from '../../repository/printed-effects.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, RUNS_A_PROGRAM, type Spec } from '../program.ts';
import { printsChanges, printsFiles, printsPatches } from './git-contents.ts';

/** With a revision before `--`, the operands after it are the repository's own. */
const mayCompareFiles = ({ subcommand, operands, afterDashes }: Invocation) =>
  subcommand?.text === 'diff' && operands.length === 2 && afterDashes.length !== 1;

/** Whether `git diff` gets paths from a search, since it compares any two such files even if they are untracked. */
const mayCompareFound = ({ computed }: Argument, { subcommand }: Invocation) =>
  subcommand?.text === 'diff' && computed?.origin.kind === 'paths' && !computed.origin.areTracked;

function isInNoRepository({ cwd, place: { machine } }: Invocation): boolean {
  return cwd !== undefined && machine.disk.kind(cwd) === 'folder' && !repositoryAround(cwd, machine.disk);
}

/** An operand is a revision, a path, or `revision:path`; any of them may lead to a denied or secret file. */
function revisionsAndPaths(call: Invocation) {
  call.set({ operands: ['text'] });
  for (const operand of call.operands) {
    const colon = operand.text.lastIndexOf(':');
    const leaves = /^[/~]|(^|\/)\.\.(\/|$)/.test(leadOf(operand));
    if (mayCompareFound(operand, call)) {
      // Add both: the read keeps the searched names, and the search covers a folder's contents.
      call.touch('read', operand);
      call.touch('search', operand);
    } else if (
      call.has('--no-index') ||
      leaves ||
      ((isArbitrary(operand) || isInNoRepository(call)) && mayCompareFiles(call))
    ) {
      // Given two paths, one of them outside the repository, `git diff` compares plain files.
      call.touch('search', operand);
    } else if (operand.computed) {
      if (colon >= 0 && !operand.text.slice(colon).includes('$')) call.guess(literal(operand.text.slice(colon + 1)));
    } else {
      const path = after(operand, colon + 1);
      call.guess({ ...path, isGlob: /[*?]/.test(path.text) });
      const root = colon >= 0 && call.cwd && repositoryAround(call.cwd, call.place.machine.disk);
      if (root) call.guess(literal(`${root}/${path.text}`));
    }
  }
  for (const range of call.values('-L')) call.guess(after(range, range.text.lastIndexOf(':') + 1));
}

const TRACKED = { hidden: true, obeysGitignore: true };

export const READS: Spec = { nature: 'reads', readsCwd: 'read', operands: ['text'] };
/** For subcommands with no flag that writes or runs anything. */
export const PLAIN: Spec = { ...READS, anyFlag: true };

/** What `log`, `diff`, `show` and similar subcommands share. */
export const HISTORY: Spec = {
  ...READS,
  switches: `-p|--patch -s|--no-patch -u -w -b -z -r -t -m -c -g -i -E -F -P -R -W -a -q --stat --shortstat --numstat --dirstat --summary --raw
    --compact-summary --name-only --name-status --oneline --graph --decorate --no-decorate --all --branches --tags --remotes --not --merges
    --no-merges --first-parent --reverse --follow --cached --staged --merge-base --no-index --color --no-color --color-words --word-diff
    --color-moved --abbrev --abbrev-commit --no-abbrev --pretty --format --relative --relative-date --quiet --exit-code --check --unified
    --full-history --full-diff --left-right --left-only --right-only --cherry --cherry-pick --cherry-mark --boundary --ancestry-path --source
    --topo-order --date-order --parents --children --count --no-walk --walk-reflogs --root --no-commit-id --no-ext-diff --no-textconv
    --find-renames --find-copies --no-renames --ignore-all-space --ignore-space-change --ignore-blank-lines --function-context --cc
    --regexp-ignore-case --extended-regexp --all-match --invert-grep --pickaxe-regex --pickaxe-all --patience --histogram --minimal --binary
    --simplify-by-decoration --no-prefix --notes --no-notes --submodule --objects --max-parents --min-parents --diff-merges --stat-width --text
    --numbered --email -e --patch-with-stat --ignore-space-at-eol --ignore-cr-at-eol --diff-algorithm --color-moved-ws --inter-hunk-context --author-date-order --fixed-strings --perl-regexp`,
  // Only `log` and `show` take a value after `-L`. The others would read that word as a flag.
  refineFirst: (call) => call.values('-L').some(({ text }) => text.startsWith('-')) && call.set(NOT_UNDERSTOOD),
  options:
    '-n|--max-count --skip --since|--after --until|--before --author --committer --grep -S -G -L --date --diff-filter --exclude --glob --src-prefix --dst-prefix --find-object --word-diff-regex',
  attached: '-U -M -C -B',
  flags: { '--output': 'write' },
  with: { '--ext-diff --show-signature': RUNS_A_PROGRAM },
  refine(call) {
    revisionsAndPaths(call);
    if (!call.has('--no-index')) printsPatches(call, call.subcommands);
    const formats = call.flags.filter(({ spellings }) => /^--(format|pretty)$/.test(spellings[0] ?? ''));
    const isHashes = formats.length > 0 && formats.every(({ value }) => /^(t?format:)?%[hH]$/.test(value?.text ?? ''));
    const addsNothing = call.flags.every(({ spellings }) =>
      /^(-\d+|-n|--(format|pretty|all|reverse|grep|since|author|no-merges|first-parent))$/.test(spellings[0] ?? ''),
    );
    if (isHashes && addsNothing) call.prints = TOKEN;
    if (call.has('--name-only') && call.subcommand?.text === 'diff' && !call.has('--no-index'))
      call.printsPaths([], TRACKED, true);
  },
};

/** `%(raw)` prints the file that a ref points at, if one does. */
export const formatsRefs = (call: Invocation) =>
  call.values('--format').some(({ text }) => /%\(\*?raw/.test(text)) &&
  call.add(printedFileEffects(undefined, call.place));

const printsToken = (call: Invocation) => call.printsToken();
const pathspecNames = (paths: Argument[]) =>
  paths.every(({ text, computed }) => !computed && /^\*[^/]*$/.test(text))
    ? nameFilters(paths.map(({ text }) => text))
    : undefined;

export const GIT_READING: Record<string, Spec> = {
  'log diff show whatchanged diff-tree diff-index diff-files range-diff cherry': HISTORY,
  shortlog: {
    ...HISTORY,
    switches: `${HISTORY.switches} -n`,
    options: '--since --until --author',
    refine: revisionsAndPaths,
  },
  'rev-list': {
    ...HISTORY,
    refine(call) {
      if (call.has('--format', '--pretty', '--oneline', '--objects')) return;
      call.prints = call.has('--count') ? NUMBER : TOKEN;
    },
  },
  'show-ref show-branch name-rev count-objects check-ignore check-attr check-ref-format ls-tree': PLAIN,
  status: {
    ...READS,
    switches: `-s|--short -b|--branch -z --porcelain --long --show-stash --ignored --ignore-submodules --column --no-column --renames
      --no-renames --find-renames --ahead-behind --no-ahead-behind -v|--verbose`,
    attached: '-u|--untracked-files',
    refine: (call) => call.has('-v') && printsChanges(call),
  },
  'for-each-ref': {
    ...READS,
    switches: '--contains --no-contains --merged --no-merged --ignore-case --omit-empty',
    options: '--format --sort --count --points-at --exclude',
    refine: formatsRefs,
  },
  var: {
    ...READS,
    switches: '-l',
    refine: (call) => call.has('-l') && call.add(printedSettingEffects(() => true, call.place)),
  },
  'merge-tree': {
    ...READS,
    switches:
      '--write-tree --trivial-merge --name-only --messages --no-messages --allow-unrelated-histories --quiet -z',
    options: '--merge-base',
    // Given three commits, it prints the differences.
    refine: (call) => (call.operands.length !== 2 || call.operands.some(mayBeMany)) && printsFiles(call, 'history'),
  },
  notes: { ...READS, subcommands: { 'list show': READS }, otherSubcommand: { does: 'changes_repository' } },
  'merge-base describe': { ...PLAIN, refine: printsToken },
  'rev-parse': {
    ...PLAIN,
    refine(call) {
      // The hash of a folder would let a later command print its files under other names.
      if (call.operands.some(({ text }) => text.includes(':'))) revisionsAndPaths(call);
      const root = call.cwd && repositoryAround(call.cwd, call.place.machine.disk);
      if (call.args.length === 1 && call.has('--show-toplevel')) call.prints = root ? literal(root) : undefined;
      // It echoes any flag that it does not know. A hash that it is given may be a file's.
      else if (
        !call.operands.some(({ text }) => /^[\da-f]{4,}$/.test(text)) &&
        call.flags.every(({ spellings }) => /^(--short|--abbrev-ref|--verify|--quiet|-q)$/.test(spellings[0] ?? ''))
      )
        call.printsToken();
    },
  },
  'ls-files': {
    ...PLAIN,
    switches: '-o|--others -i|--ignored -c|--cached -m|--modified -z --exclude-standard',
    flags: { '-X|--exclude-from': 'read' },
    refine(call) {
      const staysHere = call.operands.every(({ text, computed }) => !computed && !/^[/:~]|\.\./.test(text));
      if (staysHere && !call.hasUnlistedFlag && !call.has('-X'))
        call.printsPaths(
          [literal('.'), ...call.operands.filter(({ text }) => !/[*?]/.test(text))],
          {
            ...TRACKED,
            obeysGitignore: !call.has('-i') && (!call.has('-o') || call.has('--exclude-standard')),
            names: pathspecNames(call.operands),
          },
          true,
        );
    },
  },
  'cat-file': {
    ...READS,
    switches: '-p -t -s -e --batch-check --batch-all-objects --unordered --buffer',
    refine(call) {
      revisionsAndPaths(call);
      // In a batch, the names of the objects come from its input.
      if (call.hasUnlistedFlag) call.add(printedFileEffects(undefined, call.place));
      else if (!call.has('-t', '-s', '-e', '--batch-check')) printsFiles(call, 'objects');
    },
  },
  'blame annotate': {
    ...READS,
    switches: '-w -s -e -l -t -p --porcelain --line-porcelain --date',
    attached: '-M -C',
    options: '-L --since',
    flags: { '--contents': 'read' },
    refine(call) {
      revisionsAndPaths(call);
      const file = call.operands.at(-1);
      if (file?.computed) call.touch('read', file);
    },
  },
  grep: {
    ...READS,
    switches:
      '-n -i -I -w -v -E -F -P -l|--name-only -L -c -q -h -H -o -p -W --cached --color --heading --break --and --or --not --untracked --no-index --no-exclude-standard --line-number --ignore-case --word-regexp --extended-regexp --fixed-strings --full-name',
    options: '-e -A -B -C -m',
    flags: { '-f': 'read' },
    with: { '-O|--open-files-in-pager': RUNS_A_PROGRAM },
    refine(call) {
      if (!call.has('-e', '-f')) call.operands.shift();
      revisionsAndPaths(call);
      const search = {
        ...TRACKED,
        obeysGitignore: !call.has('--no-index', '--no-exclude-standard'),
        names: pathspecNames(call.operands),
      };
      if (call.has('-l')) return call.printsPaths([], search, true);
      if (call.has('-c', '-q', '-L')) return;
      call.use(literal('.'), { access: 'read', search });
      if (!call.has('--no-index')) printsFiles(call, 'tracked');
    },
  },
  'verify-pack': { ...READS, switches: '-v|--verbose -s|--stat-only', operands: ['list'] },
  'patch-id show-index stripspace': { nature: 'reads', anyFlag: true, operands: ['text'] },
  version: { nature: 'reads', anyFlag: true },
  fsck: {
    ...READS,
    switches: '--full --unreachable --dangling --no-dangling --no-reflogs --no-progress --connectivity-only',
  },
};
