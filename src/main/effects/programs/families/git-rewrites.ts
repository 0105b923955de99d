// Which files of the checkout a git command would replace, although its words do not name them.
import type { Argument } from '../../argument.ts';
import { repositoryAround } from '../../machine.ts';
import { joinPath } from '../../paths.ts';
import { listFromGit, runGit, withoutFilters, type GitPlace } from '../../repository/git.ts';
import type { Invocation } from '../invocation.ts';
import { exists, hasLocalRemote, movesRefs, wordsBeforePaths } from './git-refs.ts';

const MOST_COMMITS = 20;

/** Lists paths from the repository's top folder. It gives nothing for a word that names no commit. */
type Query = (git: GitPlace) => Promise<string[] | undefined>;

/** `git diff` would turn to the working tree for some spellings of a commit, and could run a nested repository's filter. */
const differing =
  (commits: string[], paths: string[] = []): Query =>
  (git) => {
    const flags = ['-r', '-z', '--name-only', '--no-renames', '--no-commit-id'];
    return listFromGit(git, ['diff-tree', ...flags, ...commits, '--', ...(paths.length > 0 ? paths : [':/'])]);
  };

/** What a commit has changed since it parted from `HEAD`. */
const incoming = (commit: string) => differing(['--merge-base', 'HEAD', commit]);

const UNKNOWN: Query = ({ onNoAnswer }) => Promise.resolve(void onNoAnswer?.());

/** A branch that only remotes have is checked out by its short name. */
const differingFromBranch =
  (name: string, paths: string[]): Query =>
  async (git) => {
    const local = await differing(['HEAD', name], paths)(git);
    if (local) return local;
    const remote = (await runGit(git, ['rev-parse', `--remotes=*/${name}`]))?.match(/^\w+$/gm) ?? [];
    if (remote.length > MOST_COMMITS) return UNKNOWN(git);
    const lists = await Promise.all(remote.map((commit) => differing(['HEAD', commit], paths)(git)));
    return lists.flatMap((list) => list ?? []);
  };

/** A branch may follow another local branch, which confined code can have made. */
const fromLocalUpstream: Query = async (git) => {
  const upstream = await runGit(git, ['rev-parse', '--symbolic-full-name', '@{upstream}']);
  return upstream?.startsWith('refs/heads/') ? incoming('@{upstream}')(git) : [];
};

const changed =
  (paths: string[] = [], kind: 'tracked' | 'staged' | 'all' = 'tracked'): Query =>
  async (git) => {
    const filters = await withoutFilters(git);
    const flags = ['--porcelain', '-z', '--no-renames', '--ignore-submodules=all', kind === 'all' ? '-uall' : '-uno'];
    const entries = filters && (await listFromGit(git, [...filters, 'status', ...flags, '--', ...paths]));
    if (!entries) return UNKNOWN(git);
    return entries.filter((entry) => kind !== 'staged' || !entry.startsWith(' ')).map((entry) => entry.slice(3));
  };

const tracked =
  (paths: string[]): Query =>
  (git) =>
    listFromGit(git, ['ls-files', '-z', '--full-name', '--', ...paths]);

const textsOf = (words: Argument[]) => words.filter(({ computed }) => !computed).map(({ text }) => text);

const commitsIn = (words: Argument[]) =>
  textsOf(words)
    .map((text) => (text === '-' ? '@{-1}' : text))
    .filter((text) => !text.startsWith('-'))
    .slice(0, MOST_COMMITS);

function checkoutQueries(call: Invocation, commits: string[]): Query[] {
  const named = call.afterDashes.length > 0 ? call.afterDashes : call.operands.filter((word) => exists(call, word));
  const paths = call.subcommands[0] === 'switch' ? [] : textsOf(named);
  const makesBranch = call.has('-b', '-B', '-c', '-C');
  // A word that names a file may name a branch too, and git then switches the whole tree.
  const targets = commits.map((each) =>
    makesBranch
      ? differing(['HEAD', each])
      : differingFromBranch(
          each,
          paths.filter((path) => path !== each),
        ),
  );
  const discards = paths.length > 0 || call.has('-f');
  return [...targets, ...(discards ? [changed(paths)] : [])];
}

function stashQueries(call: Invocation): Query[] {
  const before = wordsBeforePaths(call);
  const [action = 'push', ...rest] = [...call.subcommands.slice(1), ...textsOf(before)];
  const kind = call.has('-u', '--include-untracked', '-a', '--all') ? 'all' : 'tracked';
  if (action === 'push') return [changed([...rest, ...textsOf(call.afterDashes)], kind)];
  if (action === 'save') return [changed([], kind)];
  const named = rest[action === 'branch' ? 1 : 0] ?? '0';
  const stash = /^\d+$/.test(named) ? `stash@{${named}}` : named;
  return /^(pop|apply|branch)$/.test(action) && !stash.startsWith('-') ? [differing([`${stash}^`, stash])] : [];
}

/** A rebase onto a commit that `HEAD` already has changes nothing, unless it is told to edit or move the commits. */
function rebaseQuery(call: Invocation, commit: string): Query {
  const rewritesAnyway = call.has('-i', '--interactive', '--onto', '--autosquash', '-f', '--force-rebase');
  return async (git) =>
    rewritesAnyway || (await incoming(commit)(git))?.length ? differing(['HEAD', commit])(git) : [];
}

/** Git also takes `--stdin` and the options of `git log`, which choose further commits. */
function pickQueries(call: Invocation, commits: string[]): Query[] {
  const walks = call.hasUnlistedFlag || call.flags.some(({ spellings }) => /^-\d/.test(spellings[0] ?? ''));
  return [...commits.map((each) => differing(['--root', '-m', each])), ...(walks ? [UNKNOWN] : [])];
}

function queriesFor(call: Invocation): Query[] {
  const commits = commitsIn(wordsBeforePaths(call));
  const orUpstream = commits.length > 0 ? commits : ['@{upstream}'];
  const [subcommand] = call.subcommands;
  const isRebase = subcommand === 'rebase';
  if (call.has('--abort')) return [changed([], 'staged'), ...(isRebase ? [differing(['HEAD', 'ORIG_HEAD'])] : [])];
  if (call.has('--skip', '--continue')) return isRebase ? [incoming('ORIG_HEAD')] : [];
  switch (subcommand) {
    case 'checkout':
    case 'switch':
      return checkoutQueries(call, commits);
    case 'restore': {
      const paths = textsOf(call.operands);
      const sources = commitsIn(call.values('-s')).map((each) => differing(['HEAD', each], paths));
      return call.has('-S') && !call.has('-W') ? [] : [changed(paths), ...sources];
    }
    case 'reset':
      return call.has('--hard', '--merge', '--keep')
        ? [changed(), ...commits.map((each) => differing(['HEAD', each]))]
        : [];
    case 'merge':
      return orUpstream.map(incoming);
    case 'pull':
      if (commits[0] === '.') return commits.slice(1).map(incoming);
      return commits.length === 0 ? [fromLocalUpstream] : hasLocalRemote(call) ? [UNKNOWN] : [];
    case 'rebase':
      return [...orUpstream, ...commitsIn(call.values('--onto'))].map((each) => rebaseQuery(call, each));
    case 'cherry-pick':
    case 'revert':
      return pickQueries(call, commits);
    case 'stash':
      return stashQueries(call);
    case 'mv':
    case 'rm':
      return call.has('--cached') || call.operands.length === 0 ? [] : [tracked(textsOf(call.operands))];
    case 'bisect':
      return call.subcommands[1] === 'log' ? [] : [UNKNOWN];
    case 'checkout-index':
    case 'read-tree':
    case 'sparse-checkout':
      return [UNKNOWN];
    default:
      return [];
  }
}

function newBranchOf({ flags, args }: Invocation): Argument | undefined {
  const [word] =
    flags.find(({ spellings }) => spellings.includes('-b') || spellings.includes('--orphan'))?.source ?? [];
  // In `-bnew` and `--orphan=new` the name is no operand.
  return word && /^(-[qf]*b|--orphan)$/.test(word.text) ? args[args.indexOf(word) + 1] : undefined;
}

/** The words that may name a commit whose files the command takes. */
function sourcesOf(call: Invocation): Argument[] {
  const [subcommand = '', action] = call.subcommands;
  const operands = wordsBeforePaths(call);
  if (subcommand === 'restore') return call.values('-s');
  if (subcommand === 'pull' && operands[0]?.text !== '.') return operands.slice(0, 1);
  if (subcommand === 'checkout') return operands.filter((word) => word !== newBranchOf(call));
  if (subcommand === 'reset') return call.has('--hard', '--merge', '--keep') ? operands : [];
  if (subcommand === 'stash')
    return /^(push|save|list|show|drop)$/.test(action ?? operands[0]?.text ?? '') ? [] : operands;
  return /^(switch|merge|rebase|cherry-pick|revert|pull)$/.test(subcommand)
    ? [...operands, ...call.values('--onto')]
    : [];
}

/** A computed word, a wildcard, or a set of commits other than `a..b`. */
const isUnclearCommit = ({ text, computed, isGlob }: Argument) =>
  computed !== undefined || isGlob === true || /^\^|\.\.\.|\^[!@-]/.test(text);

export function addRewrites(call: Invocation) {
  const { cwd, effect } = call;
  const { disk, home, isLocal } = call.place.machine;
  if (!isLocal) return;
  if (movesRefs(call)) effect.movesRefs = true;
  const sources = sourcesOf(call);
  const isUnclear = sources.length > MOST_COMMITS || sources.some(isUnclearCommit);
  const queries = isUnclear ? [...queriesFor(call), UNKNOWN] : queriesFor(call);
  const root = queries.length > 0 && cwd && repositoryAround(cwd, disk);
  if (!root) return;
  effect.rewrites = async () => {
    let isComplete = true;
    const git = { folder: cwd, home, onNoAnswer: () => (isComplete = false) };
    const lists = await Promise.all(queries.map((query) => query(git)));
    return { paths: [...new Set(lists.flatMap((list) => list ?? []))].map((path) => joinPath(root, path)), isComplete };
  };
}
