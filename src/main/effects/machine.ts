import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { isWindowsPath, parentOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import { absolutePath, isCanonical, isOnWindows, joinPath, portablePath, splitRoot } from './paths.ts';

export type EntryKind = 'file' | 'folder' | 'link';

/** The facts that analysis may ask of a disk. Paths are canonical. */
export interface Disk {
  kind(path: string): EntryKind | undefined;
  stats(path: string): { size: number; ctimeMs: number; ino: number } | undefined;
  linkTarget(path: string): string;
  /** Empty for a file that cannot be read. */
  text(file: string): string;
  list(folder: string): { name: string; kind: EntryKind }[];
  /** On Windows, an existing path without its short names and substituted drives. */
  longPath?: (path: string) => string;
}

/** A file or folder at `path` that programs take for the one at `usual`, as when `usual` is a link to it. */
export interface Relocation {
  path: string;
  usual: string;
}

/** Where an agent's paths belong. */
export interface Machine {
  home: string;
  /** The home folder's 8.3 spelling, for a Windows machine whose disk is not seen. `%TEMP%` often has it. */
  shortHome?: string;
  scratch: string[];
  disk: Disk;
  /** It is the machine that Assent runs on. */
  isLocal: boolean;
  /** The relocated secrets of the home folder and of the project at `root`, and for `write` their control files too. */
  relocations?: (root: string, access: Access, disk?: Disk) => Relocation[];
  /** A faster `repositoryAround`. `disk` is this machine's, or the same behind a cache. */
  repositoryAround?: (path: string, disk: Disk) => string | undefined;
}

const kindOf = (entry: { isSymbolicLink(): boolean; isDirectory(): boolean }): EntryKind =>
  entry.isSymbolicLink() ? 'link' : entry.isDirectory() ? 'folder' : 'file';

// These errors can be ignored, since an agent that runs as this user would get them too.
const UNREACHABLE = new Set(['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG', 'ELOOP']);

function unlessUnreachable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (UNREACHABLE.has((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

// A network share would be contacted, and the links in /proc and /dev would be Assent's own.
const isOffLimits = (path: string) =>
  /^(\/\/|\/(proc|dev)\/(?!shm(\/|$)))/.test(path) || /^[A-Za-z]:/.test(path) !== (process.platform === 'win32');

export const localStats = (path: string) =>
  isOffLimits(path) ? undefined : unlessUnreachable(() => lstatSync(path, { throwIfNoEntry: false }));

function longPath(path: string): string {
  const long = isOffLimits(path) ? undefined : unlessUnreachable(() => realpathSync.native(path));
  // A mapped network drive keeps its letter, under which its files can be looked at.
  return (long && /^[A-Za-z]:/.test(long) && absolutePath(long, undefined)) || path;
}

/** This machine's disk, as `statsOf` sees it. */
export const localDisk = (statsOf: typeof localStats): Disk => ({
  kind(path) {
    const stats = statsOf(path);
    return stats && kindOf(stats);
  },
  stats: statsOf,
  linkTarget: (path) => readlinkSync(path),
  text(file) {
    // Only a small plain file: reading a pipe would hang the gate.
    const stats = statsOf(file);
    return (stats?.isFile() && stats.size < 1_000_000 && unlessUnreachable(() => readFileSync(file, 'utf8'))) || '';
  },
  list(folder) {
    // Check the kind first, since listing a non-folder throws, which costs ten times as much.
    const stats = statsOf(folder);
    const entries = stats && !stats.isFile() && unlessUnreachable(() => readdirSync(folder, { withFileTypes: true }));
    return (entries || []).map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
  },
  longPath: process.platform === 'win32' ? longPath : undefined,
});

export const LOCAL_DISK = localDisk(localStats);

/** For paths that belong to another machine. */
export const NO_DISK: Disk = {
  kind: () => undefined,
  stats: () => undefined,
  linkTarget: (path) => path,
  text: () => '',
  list: () => [],
};

export const SCRATCH_FOLDERS = ['/tmp', '/var/tmp', '/private/tmp', '/private/var/tmp'];

/** The folder that `TMPDIR` names, where the system sets one. Elsewhere that variable may well be empty. */
export const namedTempFolder = ({ scratch }: Machine) => scratch.find((folder) => !SCRATCH_FOLDERS.includes(folder));

export function localMachine(home = homedir()): Machine {
  const real = (path: string) => realPath(portablePath(path, '/') ?? path, LOCAL_DISK);
  return {
    home: real(home),
    scratch: [...new Set([...SCRATCH_FOLDERS, real(tmpdir())])],
    disk: LOCAL_DISK,
    isLocal: true,
  };
}

const MAX_LINKS = 40;
/** macOS firmlinks the root's folders to this volume, and `lstat` does not show firmlinks as links. */
const MAC_DATA_VOLUME = /^\/system\/volumes\/data$/i;

/** Whether a canonical POSIX path has no link in it, which is so for most and can be told without taking it apart. */
function isReal(path: string, disk: Disk): boolean {
  if (!isCanonical(path, undefined) || disk.longPath || /^\/system\//i.test(path)) return false;
  for (let end = path.indexOf('/', 1); ; end = path.indexOf('/', end + 1)) {
    const kind = disk.kind(end === -1 ? path : path.slice(0, end));
    if (kind === 'link') return false;
    if (kind === undefined || end === -1) return true;
  }
}

/** Follows links as the system would, dangling ones too. What does not exist is kept as it is written. */
export function realPath(path: string, disk: Disk, onLink?: (link: string, rest: string[]) => void): string {
  if (isReal(path, disk)) return path;
  let [current, ahead] = splitRoot(path, isOnWindows(path));
  let links = 0;
  // Once a segment is missing, the rest need no look-up.
  const missing: string[] = [];
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (missing.length > 0) {
      if (name === '..') missing.pop();
      else missing.push(name);
      continue;
    }
    const next = name === '..' ? parentOf(current) : joinPath(current, name);
    const kind = name === '..' ? 'folder' : disk.kind(next);
    if (kind === undefined) missing.push(name);
    else if (kind === 'link' && links++ < MAX_LINKS) {
      onLink?.(next, ahead);
      const [root, names] = splitRoot(disk.linkTarget(next), isWindowsPath(next));
      // On Windows, a target that begins with one slash is on the link's own drive.
      current = root === '/' && isWindowsPath(next) ? next.slice(0, 3) : root || current;
      ahead = [...names, ...ahead];
    } else current = MAC_DATA_VOLUME.test(next) ? '/' : next;
  }
  current = disk.longPath?.(current) ?? current;
  return missing.length > 0 ? joinPath(current, missing.join('/')) : current;
}

/** The nearest folder at or above `folder` that holds a repository. */
export function repositoryAround(folder: string, disk: Disk): string | undefined {
  for (let each = folder; ; each = parentOf(each)) {
    if (disk.kind(joinPath(each, '.git'))) return each;
    if (parentOf(each) === each) return undefined;
  }
}
