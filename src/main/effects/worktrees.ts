// The layout is that of gitrepository-layout(5): `<git folder>/worktrees/<id>/gitdir` names a worktree's `.git` file,
// and that file names `<git folder>/worktrees/<id>`.
import { baseName, isRoot, isWithin, mayBeWithin, parentOf } from '../../shared/paths.ts';
import type { Project } from '../../shared/project.ts';
import type { LocatedProject } from '../chain/situation.ts';
import { settingsIn } from './git-includes.ts';
import { realPath, type Disk, type Machine } from './machine.ts';
import { anchoredPath, joinPath } from './paths.ts';

interface Found {
  folder: string;
  /** The files on both sides point at each other. Code in the project can forge only those on its own side. */
  isConfirmed: boolean;
}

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

const settingOf = (gitFolder: string, name: string, disk: Disk) =>
  [...settingsIn(disk.text(joinPath(gitFolder, 'config')))].findLast(([key]) => key === name)?.[1];

const isBareRepository = (folder: string, disk: Disk) =>
  disk.text(joinPath(folder, 'HEAD')) !== '' && settingOf(folder, 'core.bare', disk) === 'true';

/**
 * The git folder that all of a checkout's worktrees share. One outside the checkout is confirmed only if it names the
 * checkout in turn, since the checkout's `.git` could be pointed at any repository.
 */
function gitFolderOf(checkout: string, disk: Disk): Found | undefined {
  const own = realPath(joinPath(checkout, '.git'), disk);
  const target = disk.kind(own) === 'folder' ? own : targetOf(checkout, disk);
  if (target === undefined)
    return isBareRepository(checkout, disk) ? { folder: checkout, isConfirmed: true } : undefined;
  if (baseName(parentOf(target)) === 'worktrees')
    return { folder: parentOf(parentOf(target)), isConfirmed: checkoutOf(target, disk) === checkout };
  const named = resolve(settingOf(target, 'core.worktree', disk), target, disk);
  return { folder: target, isConfirmed: isWithin(target, checkout) || named === checkout };
}

function checkoutAround(folder: string, disk: Disk): string | undefined {
  const git = realPath(joinPath(folder, '.git'), disk);
  if (disk.kind(git) === 'folder' || disk.text(git) !== '') return folder;
  return parentOf(folder) === folder ? undefined : checkoutAround(parentOf(folder), disk);
}

function recordedIn(gitFolder: string, disk: Disk): Found[] {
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
function worktreesOf(root: string, disk: Disk): { worktrees: Found[]; isMain: boolean } {
  if (realPath(root, disk) !== root) return { worktrees: [], isMain: false };
  const checkout = isBareRepository(root, disk) ? root : checkoutAround(root, disk);
  const git = checkout === undefined ? undefined : gitFolderOf(checkout, disk);
  if (!checkout || !git) return { worktrees: [], isMain: false };
  const hasMain = git.isConfirmed && baseName(git.folder) === '.git';
  const main = hasMain ? [{ folder: parentOf(git.folder), isConfirmed: true }] : [];
  const worktrees = [...main, ...recordedIn(git.folder, disk)]
    .filter(({ folder }) => folder !== checkout)
    .map(({ folder, isConfirmed }) => ({
      folder: folder + root.slice(checkout.length),
      isConfirmed: isConfirmed && git.isConfirmed,
    }));
  return { worktrees, isMain: isWithin(git.folder, checkout) };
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
