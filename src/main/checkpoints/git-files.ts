// What a checkpoint knows of git's own files. An agent controls them, so they are read as data and git is never run.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { baseName, isWithin, parentOf } from '../../shared/paths.ts';
import { canBeProject } from '../../shared/project.ts';
import { readSmallFile, statOf } from './disk.ts';

/** Whether a recorded path is a git folder or in one. Outside the root, only git folders are recorded. */
export const isGitPath = (root: string, path: string) =>
  !isWithin(path, root) || /\/\.git(\/|$)/.test(path.slice(root.length));

/** An undo never deletes git's objects, since later commits may need them. Named by content, they cannot conflict. */
export const isGitObject = (path: string) =>
  /\/objects\/([0-9a-f]{2}(\/[0-9a-f]{38,62})?|pack(\/pack-[0-9a-f]+\.\w+)?)$/.test(path) ||
  /\/lfs\/objects(\/[0-9a-f]+)*$/.test(path);

export const isLooseObjectFolder = (path: string) => /\/objects\/[0-9a-f]{2}$/.test(path);

/** Git rewrites these as a side effect, and they hold nobody's work. The log of `refs/stash` is the list of stashes. */
export const isGitBookkeeping = (path: string) =>
  /\/(FETCH_HEAD|ORIG_HEAD|AUTO_MERGE|COMMIT_EDITMSG|gc\.log|info\/refs|objects\/info\/(packs|commit-graph.*)|objects\/pack\/multi-pack-index.*|logs\/HEAD|(logs\/refs\/heads|refs\/remotes)\/.*)$/.test(
    path,
  ) && !/(?<!\/logs)\/refs\/(heads|tags)\//.test(path);

function pathIn(file: string, pattern: RegExp): string | undefined {
  const named = pattern.exec(readSmallFile(file)?.toString() ?? '')?.[1]?.trim();
  return named && (/^([A-Za-z]:)?\//.test(named) ? posix.normalize(named) : posix.join(parentOf(file), named));
}

/** The folder that holds the index of the repository, worktree or submodule at `folder`. */
export const gitFolderOf = (folder: string) =>
  statOf(`${folder}/.git`)?.isDirectory() ? `${folder}/.git` : pathIn(`${folder}/.git`, /^gitdir: (.+)/);

/** The nearest folder at or above `folder` that has a `.git`. */
export function checkoutAround(folder: string): string | undefined {
  if (statOf(`${folder}/.git`)) return folder;
  return parentOf(folder) === folder ? undefined : checkoutAround(parentOf(folder));
}

/** The git folder that a `.git` file leads to. It counts only if it names the checkout in return. */
function linkedGitFolder(checkout: string, folder: string): string | undefined {
  const isWorktree =
    baseName(parentOf(folder)) === 'worktrees' && pathIn(`${folder}/gitdir`, /(.+)/) === `${checkout}/.git`;
  const isSubmodule = pathIn(`${folder}/config`, /^\s*worktree = (.+)/m)?.replace(/\/$/, '') === checkout;
  return isWorktree ? parentOf(parentOf(folder)) : isSubmodule ? folder : undefined;
}

/** The git folder of a worktree, a submodule or a part of a larger checkout. Confined code can write it too. */
export function outsideGitFolder(root: string, home: string): string | undefined {
  const checkout = checkoutAround(root);
  const folder = checkout && canBeProject(checkout, home) ? gitFolderOf(checkout) : undefined;
  if (!checkout || !folder || isWithin(folder, root)) return undefined;
  const shared = folder === `${checkout}/.git` ? folder : linkedGitFolder(checkout, folder);
  return shared && statOf(`${shared}/objects`)?.isDirectory() && statOf(`${shared}/HEAD`) ? shared : undefined;
}

export const MAX_INDEX_BYTES = 2 ** 28;
const STAT_BYTES = 40;
const MODE_OFFSET = 24;
const EXTENDED = 0x4000;

/** Calls `visit` with each entry of an index, as gitformat-index(5) lays it out. False if it cannot be read whole. */
function readIndex(index: Buffer, visit: (path: string, staged: string) => void): boolean {
  if (index.length < 32 || index.toString('latin1', 0, 4) !== 'DIRC') return false;
  const isSha256 = createHash('sha256').update(index.subarray(0, -32)).digest().equals(index.subarray(-32));
  const version = index.readUInt32BE(4);
  let [at, path] = [12, ''];
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flagsAt = at + STAT_BYTES + (isSha256 ? 32 : 20);
    if (flagsAt + 4 > index.length) return false;
    let nameAt = flagsAt + (index.readUInt16BE(flagsAt) & EXTENDED ? 4 : 2);
    const staged = `${index.readUInt32BE(at + MODE_OFFSET)} ${index.toString('hex', at + STAT_BYTES, nameAt)}`;
    // Version 4 gives the number of bytes to drop from the previous path.
    let dropped = version === 4 ? -1 : path.length;
    for (let byte = 0x80; version === 4 && byte & 0x80; dropped = (dropped + 1) * 128 + (byte & 0x7f))
      byte = index[nameAt++] ?? 0;
    const end = index.indexOf(0, nameAt);
    if (end < 0 || dropped > path.length) return false;
    path = path.slice(0, path.length - dropped) + index.toString('latin1', nameAt, end);
    visit(path, staged);
    at = version === 4 ? end + 1 : at + ((end - at + 8) & ~7);
  }
  // A split index keeps most entries in another file.
  return index.toString('latin1', at, at + 4) !== 'link';
}

/** A digest of what is staged, without the file times that every `git status` refreshes. */
export function stagedDigest(index: Buffer): string | undefined {
  const digest = createHash('sha1');
  return readIndex(index, (path, staged) => digest.update(`${staged} ${path}\0`)) ? digest.digest('hex') : undefined;
}

/** The folders that hold a tracked file, relative to the repository. Nothing if the index cannot be read. */
export function trackedFolders(index: Buffer): Set<string> | undefined {
  const folders = new Set<string>();
  const addParents = (path: string) => {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    if (!parent || folders.has(parent)) return;
    folders.add(parent);
    addParents(parent);
  };
  if (!readIndex(index, addParents)) return undefined;
  return new Set(Array.from(folders, (folder) => Buffer.from(folder, 'latin1').toString()));
}
