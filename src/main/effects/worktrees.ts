// The layout is that of gitrepository-layout(5): `<git folder>/worktrees/<id>/gitdir` names a worktree's `.git` file,
// and that file names `<git folder>/worktrees/<id>`.
import { baseName, isRoot, isWithin, mayBeWithin, parentOf } from '../../shared/paths.ts';
import type { Project } from '../../shared/project.ts';
import type { LocatedProject } from '../chain/situation.ts';
import { realPath, type Disk, type Machine } from './machine.ts';
import { anchoredPath, joinPath } from './paths.ts';

/** Resolves a path that git wrote into a file. A relative one begins at `folder`. */
function resolve(written: string | undefined, folder: string, disk: Disk): string | undefined {
  const path = written && !written.includes('\0') ? anchoredPath(written.trimEnd(), folder) : undefined;
  return path && realPath(path, disk);
}

/** Where a checkout's `.git` file points. */
const targetOf = (checkout: string, disk: Disk) =>
  resolve(/^gitdir: (.+)/.exec(disk.text(joinPath(checkout, '.git')))?.[1], checkout, disk);

/** The checkout that a record names. */
const checkoutOf = (record: string, disk: Disk) =>
  resolve(/^(.+)[\\/]\.git\s*$/.exec(disk.text(joinPath(record, 'gitdir')))?.[1], record, disk);

/** The git folder that all of a checkout's worktrees share. One outside the checkout must name the checkout in turn. */
function gitFolderOf(checkout: string, disk: Disk): string | undefined {
  const own = joinPath(checkout, '.git');
  if (disk.kind(own) === 'folder') return own;
  const target = targetOf(checkout, disk);
  if (target === undefined) return undefined;
  if (baseName(parentOf(target)) === 'worktrees')
    return checkoutOf(target, disk) === checkout ? parentOf(parentOf(target)) : undefined;
  if (isWithin(target, checkout)) return target;
  // A submodule's git folder names its checkout in `core.worktree`.
  const named = /^\s*worktree\s*=\s*(.+)$/m.exec(disk.text(joinPath(target, 'config')))?.[1];
  return resolve(named, target, disk) === checkout ? target : undefined;
}

function checkoutAround(folder: string, disk: Disk): string | undefined {
  const git = joinPath(folder, '.git');
  if (disk.kind(git) === 'folder' || disk.text(git) !== '') return folder;
  return parentOf(folder) === folder ? undefined : checkoutAround(parentOf(folder), disk);
}

interface Worktree {
  folder: string;
  /** Its `.git` file points back to the record. Code in the project can forge a record, but not that file. */
  isConfirmed: boolean;
}

function recordedIn(gitFolder: string, disk: Disk): Worktree[] {
  const records = joinPath(gitFolder, 'worktrees');
  return disk.list(records).flatMap(({ name }) => {
    const record = joinPath(records, name);
    const folder = checkoutOf(record, disk);
    if (folder === undefined || disk.kind(folder) !== 'folder') return [];
    // The target has its links followed and `record` has not, so a link to another repository's record fails.
    return { folder, isConfirmed: targetOf(folder, disk) === record };
  });
}

/** The project's folder in each other checkout of its repository. A project may be a subfolder of a repository. */
function worktreesOf(root: string, disk: Disk): { worktrees: Worktree[]; isMain: boolean } {
  const checkout = realPath(root, disk) === root ? checkoutAround(root, disk) : undefined;
  const gitFolder = checkout && gitFolderOf(checkout, disk);
  if (!checkout || !gitFolder) return { worktrees: [], isMain: false };
  const main = baseName(gitFolder) === '.git' ? [{ folder: parentOf(gitFolder), isConfirmed: true }] : [];
  const worktrees = [...main, ...recordedIn(gitFolder, disk)]
    .filter(({ folder }) => folder !== checkout)
    .map((each) => ({ ...each, folder: each.folder + root.slice(checkout.length) }));
  return { worktrees, isMain: isWithin(gitFolder, checkout) };
}

/**
 * Adds each project's git worktrees. A worktree that is registered as a project stays that project, and any other goes
 * to the project of the main checkout if there is one.
 */
export function locateProjects(projects: readonly Project[], { home, scratch, disk }: Machine): LocatedProject[] {
  const taken = new Set(projects.map(({ root }) => root));
  // Any program can write a `.git` file in a temporary folder, which must not make all of that folder a project.
  const isTooWide = (folder: string) => isRoot(folder) || [home, ...scratch].some((each) => mayBeWithin(each, folder));
  const found = projects.map((project) => ({ project, ...worktreesOf(project.root, disk) }));
  const located = new Map<Project, LocatedProject>();
  for (const { project, worktrees } of found.toSorted((a, b) => Number(b.isMain) - Number(a.isMain))) {
    const free = worktrees.filter(({ folder }) => !taken.has(folder) && !isTooWide(folder));
    const folders = (wanted: boolean) => [
      ...new Set(free.filter(({ isConfirmed }) => isConfirmed === wanted).map(({ folder }) => folder)),
    ];
    located.set(project, { ...project, worktrees: folders(true), unconfirmedWorktrees: folders(false) });
    for (const folder of folders(true)) taken.add(folder);
  }
  return projects.map((project) => located.get(project) ?? project);
}
