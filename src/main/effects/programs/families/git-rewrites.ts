// Which files of the checkout a git command would replace, although its words do not name them.
import type { Argument } from '../../argument.ts';
import { repositoryAround } from '../../machine.ts';
import { joinPath } from '../../paths.ts';
import { listFromGit, withoutFilters, type GitPlace } from '../../repository/git.ts';
import type { Invocation } from '../invocation.ts';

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

const changed =
  (paths: string[] = [], kind: 'tracked' | 'staged' | 'all' = 'tracked'): Query =>
  async (git) => {
    const filters = await withoutFilters(git);
    const flags = ['--porcelain', '-z', '--no-renames', '--ignore-submodules=all', kind === 'all' ? '-uall' : '-uno'];
    const entries = filters && (await listFromGit(git, [...filters, 'status', ...flags, '--', ...paths]));
    return entries?.filter((entry) => kind !== 'staged' || !entry.startsWith(' ')).map((entry) => entry.slice(3));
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
  const exists = (word: Argument) => word.isGlob ?? call.place.machine.disk.kind(call.folderAt(word) ?? '');
  const named = call.subcommands[0] === 'switch' ? [] : call.operands.filter(exists);
  const paths = textsOf(call.afterDashes.length > 0 ? call.afterDashes : named);
  // A branch that only a remote has is checked out by its short name.
  const targets = call.has('-b', '-B', '-c', '-C') ? commits : commits.flatMap((each) => [each, `origin/${each}`]);
  const discards = paths.length > 0 || call.has('-f');
  return [...targets.map((each) => differing(['HEAD', each], paths)), ...(discards ? [changed(paths)] : [])];
}

function stashQueries(call: Invocation): Query[] {
  const before = call.operands.filter((word) => !call.afterDashes.includes(word));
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

function queriesFor(call: Invocation): Query[] {
  const commits = commitsIn(call.operands.filter((word) => !call.afterDashes.includes(word)));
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
      return commits[0] === '.' ? commits.slice(1).map(incoming) : [];
    case 'rebase':
      return [...orUpstream, ...commitsIn(call.values('--onto'))].map((each) => rebaseQuery(call, each));
    case 'cherry-pick':
    case 'revert':
      return commits.map((each) => differing(each.includes('..') ? [each] : [`${each}^`, each]));
    case 'stash':
      return stashQueries(call);
    case 'mv':
    case 'rm':
      return call.has('--cached') || call.operands.length === 0 ? [] : [tracked(textsOf(call.operands))];
    default:
      return [];
  }
}

export function addRewrites(call: Invocation) {
  const { cwd, effect } = call;
  const { disk, home, isLocal } = call.place.machine;
  const queries = isLocal ? queriesFor(call) : [];
  const root = queries.length > 0 && cwd && repositoryAround(cwd, disk);
  if (!root) return;
  effect.rewrites = async () => {
    const lists = await Promise.all(queries.map((query) => query({ folder: cwd, home })));
    return [...new Set(lists.flatMap((list) => list ?? []))].map((path) => joinPath(root, path));
  };
}
