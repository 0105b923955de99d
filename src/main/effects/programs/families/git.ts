import { mayBeMany, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, RUNS_A_PROGRAM, SHOWS_SECRETS, type Family, type Spec, type Traits } from '../program.ts';
import { GIT_CONFIG, isHarmlessSetting } from './git-config.ts';
import { printsChanges, printsFiles } from './git-contents.ts';
import { addLossCheck } from './git-discards.ts';
import { markProjectCode } from './git-hooks.ts';
import { formatsRefs, GIT_READING, HISTORY, PLAIN, READS } from './git-reading.ts';
import { DISCARDS, GIT_REMOTES, TRANSPORT } from './git-remotes.ts';
import { addRewrites } from './git-rewrites.ts';

const CHANGES: Spec = { does: 'changes_repository' };
const WRITES: Traits = { nature: 'other', does: 'changes_repository' };

/** With `-p` it prints each change and asks about it. */
const PATCH_MODE: Spec = { switches: '-p|--patch', refine: (call) => call.has('-p') && printsChanges(call) };

/** `branch` and `tag` list without an operand, and create with one. */
const listsUnlessNamed = (listingFlags: string[]) => (call: Invocation) => {
  formatsRefs(call);
  if (call.operands.length > 0 && !call.has(...listingFlags)) call.set(WRITES);
  else if (call.args.length === 1 && call.has('--show-current')) call.printsToken();
};

function checkout(call: Invocation) {
  const [first, second] = call.operands;
  const isPath = (operand: Argument) =>
    operand.isGlob ||
    operand.computed?.origin.kind === 'paths' ||
    /^[.:]|[*?]|\/$|\.[a-z]\w*$/i.test(operand.text) ||
    call.place.machine.disk.kind(call.folderAt(operand) ?? '') !== undefined;
  if (call.has('-b', '-B', '--orphan') || !first) return;
  const paths =
    call.afterDashes.length > 0
      ? call.afterDashes
      : isPath(first)
        ? call.operands
        : second
          ? call.operands.slice(1)
          : [];
  if (paths.length > 0) call.set(DISCARDS);
  for (const path of paths) call.touch('write', path);
}

const SUBCOMMANDS: Record<string, Spec> = {
  ...GIT_READING,
  ...GIT_REMOTES,
  branch: {
    ...READS,
    switches:
      '-a|--all -r|--remotes -v|--verbose -l|--list --show-current --color --no-color --column --contains --no-contains --merged --no-merged',
    options: '--sort --format --points-at',
    with: {
      '-d|--delete -m|--move -c|--copy -u|--set-upstream-to --unset-upstream -t|--track': WRITES,
      '-D -M -C -f|--force': DISCARDS,
    },
    refine: listsUnlessNamed(['-l', '--contains', '--no-contains', '--merged', '--no-merged']),
  },
  tag: {
    ...READS,
    switches: '-l|--list --contains --merged --no-merged -a -s',
    attached: '-n',
    options: '--sort --format --points-at -m|--message',
    flags: { '-F|--file': 'read' },
    with: { '-d|--delete -f|--force': DISCARDS },
    refine: listsUnlessNamed(['-l', '--contains', '--merged', '--no-merged']),
  },
  'symbolic-ref': {
    ...READS,
    switches: '--short -q',
    refine: (call) =>
      call.operands.length > 1 || call.operands.some(mayBeMany) ? call.set(WRITES) : call.printsToken(),
  },
  reflog: {
    ...HISTORY,
    switches: `${HISTORY.switches} --dry-run`,
    refine(call) {
      const words = call.args.map(({ text }) => text).join(' ');
      if (/^expire( --all)? --dry-run( --all)?$/.test(words)) return;
      if (call.operands.some(({ text }) => /^(expire|delete|drop|write)$/.test(text))) call.set(DISCARDS);
      else HISTORY.refine?.(call);
    },
  },
  stash: {
    ...CHANGES,
    ...PATCH_MODE,
    options: '-m|--message',
    subcommands: { 'list show': HISTORY, 'drop clear': DISCARDS },
    otherSubcommand: { ...CHANGES, ...PATCH_MODE, options: '-m|--message' },
  },
  worktree: {
    subcommands: {
      list: PLAIN,
      add: { ...CHANGES, options: '-b -B', operands: ['makeFolder', 'text'], with: { '-B': DISCARDS } },
      // The sandbox protects a worktree's `.git` file and its record, which these delete or move.
      remove: { ...CHANGES, needsOutside: true, operands: ['write'], with: { '-f|--force': DISCARDS } },
      'prune move': { needsOutside: true },
    },
  },
  submodule: {
    subcommands: {
      'status summary': { ...READS, switches: '--recursive --cached --files' },
      foreach: RUNS_A_PROGRAM,
      deinit: DISCARDS,
      'update add': { does: 'fetches', needsOutside: true, with: { '-f|--force': DISCARDS } },
    },
  },
  bisect: { ...CHANGES, subcommands: { run: RUNS_A_PROGRAM } },
  config: GIT_CONFIG,
  'add|stage': { ...PATCH_MODE, switches: '-p|--patch|-i|--interactive|-e|--edit', does: 'stages' },
  commit: {
    switches: '-n|--no-verify -a|--all -p|--patch|--interactive -v|--verbose',
    refine: (call) => call.has('-p', '-v') && printsChanges(call),
    does: 'commits',
    options: '-m|--message --author --date -C -c --fixup --squash',
    flags: { '-F|--file -t|--template': 'read' },
  },
  merge: {
    ...CHANGES,
    options: '-m|--message -s|--strategy -X|--strategy-option --cleanup --into-name',
    operands: ['text'],
    flags: { '-F|--file': 'read' },
  },
  'cherry-pick revert': {
    ...CHANGES,
    switches: `-x -n|--no-commit -e|--edit --no-edit -s|--signoff -S|--gpg-sign --no-gpg-sign --ff --quit
      --allow-empty --allow-empty-message --keep-redundant-commits`,
    options: '-m|--mainline --strategy -X|--strategy-option --cleanup --empty',
    operands: ['text'],
  },
  rebase: {
    ...CHANGES,
    operands: ['text'],
    options: '--onto -s|--strategy -X|--strategy-option -C --whitespace --empty',
    flags: { '-x|--exec': 'program' },
  },
  checkout: {
    ...CHANGES,
    operands: ['text'],
    switches: '-b --orphan',
    with: { '-f|--force -B -p|--patch --ours --theirs --pathspec-from-file': DISCARDS },
    refine: checkout,
  },
  switch: {
    ...CHANGES,
    operands: ['text'],
    options: '-c|--create',
    with: { '-f|--force|--discard-changes -C|--force-create': DISCARDS },
  },
  restore: {
    ...CHANGES,
    switches: '-S|--staged -W|--worktree',
    options: '-s|--source',
    with: { '--no-staged': DISCARDS },
    refine: (call) => (!call.has('-S') || call.has('-W')) && call.set({ ...DISCARDS, operands: ['write'] }),
  },
  reset: {
    ...CHANGES,
    switches: '-p|--patch',
    refine: (call) => call.has('-p') && printsFiles(call, 'history'),
    with: { '--hard --merge': DISCARDS },
  },
  clean: {
    options: '-e|--exclude',
    switches: '-n|--dry-run -f|--force -d -x -X -q',
    refine(call) {
      const isDryRun = call.has('-n') && !call.hasUnlistedFlag && !call.args.some(({ computed }) => computed);
      call.set(isDryRun ? { nature: 'reads' } : DISCARDS);
    },
  },
  rm: {
    ...CHANGES,
    operands: ['delete'],
    with: {
      '-r': { operands: ['deleteTree'] },
      '-f|--force': DISCARDS,
      '--cached': { operands: ['text'] },
      '--no-cached': DISCARDS,
    },
  },
  mv: { ...CHANGES, operands: ['writeTree'] },
  apply: {
    ...CHANGES,
    keep: 'exact',
    switches: '-v|--verbose -R|--reverse',
    operands: ['read'],
    with: { '--check --stat --numstat': { nature: 'reads', does: 'looks' }, '--unsafe-paths --apply': NOT_UNDERSTOOD },
    // The files that it changes are named in the patch, so the line does not say what it writes.
    refine: (call) => !call.has('--check', '--stat', '--numstat') && call.set(NOT_UNDERSTOOD),
  },
  am: {
    ...CHANGES,
    keep: 'exact',
    operands: ['read'],
    refine: (call) => !call.has('--continue', '--abort', '--skip') && call.set(NOT_UNDERSTOOD),
  },
  init: {
    ...CHANGES,
    options: '-b|--initial-branch',
    flags: { '--template --separate-git-dir': 'program' },
    operands: ['makeFolder'],
  },
  'archive format-patch fast-export request-pull': {
    flags: { '-o|--output --output-directory': 'write', ...TRANSPORT },
    with: { '--remote': { needsOutside: true, downloads: true } },
    refine: (call) => printsFiles(call, 'history'),
  },
  bundle: { subcommands: { create: { operands: ['write', 'text'], refine: (call) => printsFiles(call, 'history') } } },
  'unpack-file pack-objects': { refine: (call) => printsFiles(call, 'history') },
  'filter-branch filter-repo prune update-ref checkout-index read-tree': DISCARDS,
  gc: { writes: true, with: { '--prune': DISCARDS } },
  'difftool mergetool instaweb daemon hook help': RUNS_A_PROGRAM,
  'send-email send-pack imap-send': { ...RUNS_A_PROGRAM, callsService: true },
  'lfs svn p4': {
    subcommands: {
      'push dcommit submit': { does: 'pushes' },
      'fetch pull clone rebase sync': { does: 'fetches', needsOutside: true },
    },
  },
  credential: { ...SHOWS_SECRETS, needsOutside: true },
};

export const GIT: Family = {
  git: {
    switches: '--no-pager|-P --no-optional-locks --literal-pathspecs --no-replace-objects',
    options: '-c',
    flags: { '-C': 'chdir', '--git-dir --work-tree --exec-path --config-env --namespace': 'program' },
    with: { '-p|--paginate --bare': RUNS_A_PROGRAM },
    subcommands: SUBCOMMANDS,
    refineLast(call) {
      markProjectCode(call);
      addLossCheck(call);
      addRewrites(call);
    },
    // It may be an alias, or a program named `git-…`.
    otherSubcommand: { runsProjectCode: true },
    keep: 'exact',
    refineFirst(call) {
      if (!call.values('-c').every(isHarmlessSetting)) call.set(RUNS_A_PROGRAM);
      // A denied folder, such as Assent's checkpoints, must not be readable as a repository.
      for (const folder of call.values('--git-dir')) call.guess(folder);
    },
    examples: {
      'git status -sb': 'reads read:.',
      'git -C ../blog --no-pager log --oneline -5': 'reads read:~/blog',
      'git diff $(git merge-base main HEAD)': 'reads read:. reads read:.',
      'git diff --output=out': 'reads write:out read:.',
      'git diff $(cat base)': 'reads read:base other read:.',
      'git diff /etc/hosts a': 'reads search:/etc/hosts read:.',
      'git show HEAD:.env': 'reads read:.env!secret read:.',
      'git diff -L --output=../a': 'other? read:.',
      'git log --made-up': 'other read:.',
      'git -c core.pager=./x log': 'other!runs_program read:.',
      'git -c color.ui=never log': 'reads read:.',
      'git grep -n total': 'reads search:. read:.',
      'git branch -a --contains x': 'reads read:.',
      'git branch topic': 'other read:.',
      'git branch -D main': 'other!destroys_work read:.',
      'git reflog expire --dry-run --all': 'reads read:.',
      'git reflog expire --all': 'other!destroys_work read:.',
      'git verify-pack -v a.pack': 'reads list:a.pack read:.',
      'git cat-file --batch-check --batch-all-objects': 'reads read:.',
      'git stash list': 'reads read:.',
      'git stash drop': 'other!destroys_work',
      'git config user.name': 'reads',
      'git config user.name Owner': 'other',
      'git config core.hooksPath x': 'other!gains_control!once',
      'git remote set-url origin x': 'other!gains_control',
      'git add .env': 'other read:.env!secret',
      'git commit -m ".env is ignored"': 'other',
      'git checkout -b topic/a.b': 'other',
      'git checkout main': 'other',
      'git checkout .': 'other!destroys_work write:.',
      'git checkout main -- a': 'other!destroys_work write:a',
      'git restore --staged a': 'other',
      'git reset --har': 'other!destroys_work',
      'git push -u origin main': 'other',
      'git push origin +main': 'other!destroys_work',
      'git push origin $(cat x)': 'reads read:x other?',
      'git push https://example.net/x.git': 'other send:example.net/x.git',
      'git clone git@example.net:a/b /tmp/b': 'other get:example.net:22/a/b write:/tmp/b',
      'git rebase -x ./x main': 'other!runs_program',
      'git clean -nd': 'reads',
      'git clean -n --no-dry-run -f': 'other!destroys_work',
      'git apply --check --apply a.patch': 'other? read:a.patch',
      'git fetch --prune origin main': 'reads',
      'git fetch origin main:main': 'other',
      'git fetch --upload-pack=./x': 'other!runs_program',
      'git fetch a/../../blog': 'other',
      'git merge-tree HEAD main': 'reads read:.',
      'git fetch origin +main:main': 'other!destroys_work',
      'git fetch -j 2 https://example.net/x.git': 'other get:example.net/x.git',
      'git push --recurse-submodules no git@example.net:x': 'other send:example.net:22/x',
      'git restore --staged --no-staged a': 'other!destroys_work',
      'git rm -r --cached --no-cached src': 'other!destroys_work',
      'git submodule update --force': 'other!destroys_work',
      'git worktree add -B main /tmp/a': 'other!destroys_work write:/tmp/a',
      'git $X': 'other?',
    },
  },
};
