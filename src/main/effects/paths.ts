import { LIMITS } from '../../shared/limits.ts';
import { isWindowsPath, parentOf } from '../../shared/paths.ts';

const DRIVE = /^(?:[\\/]{2}[?.][\\/])?([A-Za-z]):(?:[\\/]|$)/;
const SHARE = /^\\\\(?:\?\\UNC\\)?/i;

export const joinPath = (folder: string, name: string) => (folder.endsWith('/') ? folder + name : `${folder}/${name}`);

// Windows drops a name's trailing dots and spaces, and `::$DATA` names the file itself.
const windowsName = (name: string) => (/^\.\.?$/.test(name) ? name : name.replace(/::\$DATA$|(?<![. ])[. ]+$/i, ''));

/** A path's root (empty if it is relative) and its names, `..` among them. */
export function splitRoot(path: string, onWindows = false): [root: string, names: string[]] {
  const drive = DRIVE.exec(path);
  const share = drive ? null : (SHARE.exec(path) ?? (onWindows ? /^\/\//.exec(path) : null));
  const rest = path.slice((drive ?? share)?.[0].length ?? 0);
  const names = drive || share || onWindows ? rest.split(/[\\/]/).map(windowsName) : rest.split('/');
  const root = drive ? `${drive[1]?.toUpperCase()}:/` : share ? '//' : path.startsWith('/') ? '/' : '';
  return [root, names.filter((name) => name !== '' && name !== '.')];
}

/** Git Bash spells `C:\` as `/c/`, `\a` is on the current drive, and `D:a` is somewhere on another. */
const withDrive = (path: string, cwd: string) =>
  path
    .replace(/^(?:\/cygdrive)?\/([A-Za-z])(?=\/|$)/, '$1:')
    .replace(/^\\(?!\\)/, cwd.slice(0, 3))
    .replace(/^([A-Za-z]):(?=[^\\/])/, (_, drive: string) => (drive.toUpperCase() === cwd[0] ? './' : `${drive}:/`));

/** The path from its root, with `..` still in it, since a link before one changes where it leads. Nothing if it is too long. */
export function anchoredPath(path: string, cwd: string | undefined): string | undefined {
  const onWindows = cwd !== undefined && isWindowsPath(cwd);
  const [root, names] = splitRoot(onWindows ? withDrive(path, cwd) : path, onWindows);
  const base = root || cwd;
  return base && base.length + path.length <= 2 * LIMITS.pathLength ? names.reduce(joinPath, base) : undefined;
}

/** The canonical form of a path, by its text alone; nothing where it is relative and `cwd` is unknown. */
export function absolutePath(path: string, cwd: string | undefined): string | undefined {
  const anchored = anchoredPath(path, cwd);
  if (anchored === undefined) return undefined;
  const [root, names] = splitRoot(anchored, isWindowsPath(anchored));
  return names.reduce((folder, name) => (name === '..' ? parentOf(folder) : joinPath(folder, name)), root);
}

export const expandHome = (path: string, home: string) => path.replace(/^~(?=[\\/]|$)/, () => home);
