import { LIMITS } from '../../shared/limits.ts';
import { isWindowsPath, parentOf } from '../../shared/paths.ts';
import { DRIVE, plainName, SHARE } from './windows/names.ts';

export const joinPath = (folder: string, name: string) => (folder.endsWith('/') ? folder + name : `${folder}/${name}`);

function windowsNames(path: string): string[] {
  const names = path.split(/[\\/]/).filter(Boolean);
  return names.map((name, index) => plainName(name, index === names.length - 1));
}

/** Outside Windows, such a path is also an ordinary one: `C:/../a` is the `a` beside a folder named `C:`. */
export const hasWindowsRoot = (path: string) => DRIVE.test(path) || SHARE.test(path);

export const isPosixPath = (path: string) => path[0] === '/' && path[1] !== '/';

/** Whether a full path is a Windows one, in any spelling. */
export const isOnWindows = (full: string) => isWindowsPath(full) || (full[0] !== '/' && hasWindowsRoot(full));

function windowsParts(path: string): [root: string, names: string[]] {
  const drive = DRIVE.exec(path);
  const share = drive ? null : (SHARE.exec(path) ?? /^\/\//.exec(path));
  const root = drive ? `${(drive[1] ?? drive[2])?.toUpperCase()}:/` : share ? '//' : /^[\\/]/.test(path) ? '/' : '';
  return [root, windowsNames(path.slice((drive ?? share)?.[0].length ?? 0))];
}

/** A path's root (empty if it is relative) and its names, `..` among them. */
export function splitRoot(path: string, onWindows: boolean): [root: string, names: string[]] {
  const [root, names] = onWindows ? windowsParts(path) : [path[0] === '/' ? '/' : '', path.split('/')];
  return [root, names.filter((name) => name !== '' && name !== '.')];
}

/** Git Bash spells `C:\` as `/c/`, `\a` is on the current drive, and `D:a` is somewhere on another. */
const withDrive = (path: string, cwd: string) =>
  path
    .replace(/^(?:\/cygdrive)?\/([A-Za-z])(?=\/|$)/, '$1:')
    .replace(/^\\(?!\\|\?\?\\)/, cwd.slice(0, 3))
    .replace(/^([A-Za-z]):(?=[^\\/])/, (_, drive: string) => (drive.toUpperCase() === cwd[0] ? './' : `${drive}:/`));

/** Most paths are canonical already, and need not be taken apart. */
const NOT_CANONICAL = /\/\.{0,2}(\/|$)|^.[\\?]/;
export const isCanonical = (path: string, cwd: string | undefined) =>
  path[0] === '/' && path.length < LIMITS.pathLength && !NOT_CANONICAL.test(path) && !(cwd && isWindowsPath(cwd));

/**
 * The path from its root, with `..` still in it, since a link before one changes where it leads. Nothing if it is too
 * long. In a POSIX `cwd` it is a POSIX path, whatever its shape.
 */
export function anchoredPath(path: string, cwd: string | undefined): string | undefined {
  if (isCanonical(path, cwd)) return path;
  const [root, names] =
    cwd !== undefined && isWindowsPath(cwd)
      ? splitRoot(withDrive(path, cwd), true)
      : splitRoot(path, !isPosixPath(cwd ?? '') && hasWindowsRoot(path));
  const base = root || cwd;
  return base && base.length + path.length <= 2 * LIMITS.pathLength ? names.reduce(joinPath, base) : undefined;
}

/** The canonical form of an anchored path. */
export function withoutClimbs(anchored: string): string {
  if (isCanonical(anchored, undefined)) return anchored;
  const [root, names] = splitRoot(anchored, isOnWindows(anchored));
  return names.reduce((folder, name) => (name === '..' ? parentOf(folder) : joinPath(folder, name)), root);
}

/** The canonical form of a path, by its text alone; nothing where it is relative and `cwd` is unknown. */
export function absolutePath(path: string, cwd: string | undefined): string | undefined {
  const anchored = anchoredPath(path, cwd);
  return anchored && withoutClimbs(anchored);
}

/** For a path that a person or a system gives, where a drive or a share means Windows whatever `folder` is. */
export const portablePath = (path: string, folder: string) =>
  absolutePath(path, hasWindowsRoot(path) ? undefined : folder);

export const expandHome = (path: string, home: string) => (/^~([\\/]|$)/.test(path) ? home + path.slice(1) : path);

/** A full path as a person or a client gives it: from `~`, or on Windows in Git Bash's spelling. */
export function givenPath(text: string, home: string): string | undefined {
  const path = expandHome(text, home);
  return absolutePath(path, isWindowsPath(home) && path.startsWith('/') ? home : undefined);
}
