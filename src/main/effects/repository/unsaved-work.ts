// Asks git whether discarding something would lose work. Each answer is false where git cannot tell.
import type { Disk } from '../machine.ts';
import { joinPath } from '../paths.ts';
import { listFromGit, runGit, withoutFilters, type GitPlace } from './git.ts';

const CONFLICT_MARKER = /^<{7} /m;
const MOST_CONFLICTS = 50;

const list = (git: GitPlace, args: string[]) => listFromGit(git, args, { needsRepository: true });

/** Each entry is two letters, a space and a path from the top folder. Nothing if a change could be hidden from git. */
async function changesIn(git: GitPlace, paths: string[], others: 'no' | 'untracked' | 'ignored') {
  const [filters, files] = await Promise.all([withoutFilters(git), list(git, ['ls-files', '-zvs', '--', ...paths])]);
  // `assume-unchanged` and `skip-worktree` have other letters, and 160000 is a submodule.
  if (!filters || !files?.every((entry) => /^[HM] (?!160000)/.test(entry))) return undefined;
  const shown = others === 'no' ? ['-uno'] : ['-unormal', ...(others === 'ignored' ? ['--ignored'] : [])];
  const status = ['status', '--porcelain', '-z', '--no-renames', '--ignore-submodules=all', ...shown];
  return list(git, [...filters, ...status, '--', ...paths]);
}

/** Files from another commit also replace untracked and ignored ones. */
export const areUnchanged = async (git: GitPlace, paths: string[], isFromCommit: boolean) =>
  (await changesIn(git, paths, isFromCommit ? 'ignored' : 'no'))?.length === 0;

/** Whether each path is unchanged, or in a conflict that has not been resolved. */
export async function areUnresolved(git: GitPlace, paths: string[], root: string, disk: Disk): Promise<boolean> {
  const changes = await changesIn(git, paths, 'no');
  const isUnresolved = (entry: string) =>
    /^(UU|AA) /.test(entry) && CONFLICT_MARKER.test(disk.text(joinPath(root, entry.slice(3))));
  return changes !== undefined && changes.length <= MOST_CONFLICTS && changes.every(isUnresolved);
}

const refs = async (git: GitPlace, args: string[]) =>
  (await runGit(git, ['for-each-ref', '--format=%(refname)%(symref)', ...args]))?.split('\n').filter(Boolean);

/** Whether every commit of these branches is also on another branch, local or remote. */
export async function areMerged(git: GitPlace, branches: string[]): Promise<boolean> {
  // A symbolic ref prints with its target, and some disks ignore the case of a name.
  const isAmongThem = (ref: string) =>
    branches.some((name) => ref.toLowerCase().endsWith(`refs/heads/${name.toLowerCase()}`));
  const existing = (await refs(git, ['refs/heads']))?.filter(isAmongThem);
  for (const branch of existing ?? []) {
    const holders = await refs(git, [`--contains=${branch}`, 'refs/heads', 'refs/remotes']);
    if (!holders?.some((ref) => !isAmongThem(ref))) return false;
  }
  return existing !== undefined;
}

/** Whether the working tree has no change at all, and a remote has its last commit. */
export const isAllPushed = async (git: GitPlace) =>
  Boolean((await refs(git, ['--contains=HEAD', 'refs/remotes']))?.length) &&
  (await changesIn(git, [':/'], 'untracked'))?.length === 0;
