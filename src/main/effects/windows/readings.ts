// Where a path leads on Windows, which depends on the program that reads it.
import { posix } from 'node:path';
import { isWindowsPath, isWithin } from '../../../shared/paths.ts';
import { anchoredPath, joinPath, withoutClimbs } from '../paths.ts';
import type { Place } from '../place.ts';
import { isDevicePath, isLoopbackShare } from './names.ts';
import { windowsVariable } from './variables.ts';

/** Anchored paths. */
export interface Readings {
  /** Where it leads. Programs differ on some paths, so there may be two. */
  sure: string[];
  /** Where another shell or program would take it. These matter only if they are denied or sensitive. */
  possible: string[];
  /** `sure` is only a best guess. */
  isUnresolved?: boolean;
}

/** WSL does not say who its default user is. */
export const WSL_HOME = '/home/$USER';

const WSL_SHARE = /^\/\/wsl(?:\$|\.localhost)\/[^/]+/i;
const GIT_BASH_DRIVE = /^(?:(?:\/proc)?\/cygdrive)?\/([a-z])(?:\/|$)/i;
const WSL_DRIVE = /^\/mnt\/([a-z])(?:\/|$)/i;

export const isWslShare = (path: string) => WSL_SHARE.test(path);

const onDrive = (path: string, mount: RegExp) =>
  mount.test(path) ? path.replace(mount, (_, drive: string) => `${drive.toUpperCase()}:/`) : undefined;

function inTemp(path: string, { machine }: Place): string | undefined {
  const temp = /^\/tmp(\/|$)/i.test(path) && windowsVariable('TEMP', machine);
  return temp ? temp + path.slice('/tmp'.length) : undefined;
}

/** The Windows path that a path from the shell's own root is mounted on, if any. */
const mounted = (path: string, place: Place) =>
  place.dialect === 'wsl' ? onDrive(path, WSL_DRIVE) : (onDrive(path, GIT_BASH_DRIVE) ?? inTemp(path, place));

/** A folder as Git Bash or WSL spells it. */
function unmounted(folder: string, { dialect, machine }: Place): string {
  if (dialect === 'wsl' && isWslShare(folder)) return folder.replace(WSL_SHARE, '') || '/';
  const temp = dialect !== 'wsl' && windowsVariable('TEMP', machine);
  if (temp && isWithin(folder, temp)) return `/tmp${folder.slice(temp.length)}`;
  return folder.replace(/^([A-Z]):/, (_, drive: string) => `${dialect === 'wsl' ? '/mnt' : ''}/${drive.toLowerCase()}`);
}

/** The drive or the share that holds a folder. */
const volumeOf = (folder = '') => /^([A-Z]:|\/\/[^/]+\/[^/]+)/.exec(folder)?.[0];

const present = (paths: (string | undefined | false)[]) => paths.filter((path) => typeof path === 'string');

/** A path that begins with a drive, a share or a backslash, or is relative to a Windows folder. */
function nativeReadings(text: string, { cwd, machine }: Place): Readings {
  const volume = volumeOf(cwd);
  if (isDevicePath(text))
    return { sure: [`//./${text.slice(4).replaceAll('\\', '/')}`], possible: [], isUnresolved: true };
  if (/^[\\/](?![\\/]|\?\?\\)/.test(text))
    return { sure: [(volume ?? volumeOf(machine.home) ?? 'C:') + text], possible: [], isUnresolved: !volume };
  const [, drive, rest = ''] = /^([A-Za-z]:)(?![\\/])(.*)/s.exec(text) ?? [];
  if (!drive) return { sure: [text.replace(/^[\\/]{2}(?![?.][\\/])/, '\\\\')], possible: [] };
  // Each drive has a working folder of its own, and only the current drive's is known.
  if (drive.toUpperCase() !== volume) return { sure: [`${drive}/${rest}`], possible: [], isUnresolved: true };
  return { sure: rest ? [`./${rest}`] : ['.', `${drive}/`], possible: [] };
}

/** What else a path from `/` may mean, since one kind of shell can start another. */
function otherReadings(path: string, place: Place): string[] {
  return present([
    onDrive(path, GIT_BASH_DRIVE),
    onDrive(path, WSL_DRIVE),
    // A wildcard or a search may pass through the drives' folder.
    onDrive(path.replace(/^(\/mnt|\/cygdrive)?(\/[*?]+(?=\/|$)|\/?$)/, '/c'), GIT_BASH_DRIVE),
    inTemp(path, place),
    `${volumeOf(place.cwd) ?? 'C:'}${path}`,
    `//wsl.localhost/default${path}`,
    path.startsWith(WSL_HOME) && `//wsl.localhost/default/root${path.slice(WSL_HOME.length)}`,
  ]);
}

/** A path in Git Bash or WSL, where the drives lie beside each other, so that `..` leads from one to the next. */
function shellReadings(text: string, place: Place): Readings {
  const { cwd, dialect } = place;
  const isRelative = !text.startsWith('/');
  if (isRelative && cwd === undefined) return { sure: [], possible: [] };
  const whole = isRelative && cwd ? joinPath(unmounted(cwd, place), text) : text.replace(/^\/+/, '/');
  const asWritten = isRelative && cwd && isWindowsPath(cwd) ? anchoredPath(`./${text}`, cwd) : mounted(whole, place);
  if (asWritten && !text.includes('..')) return { sure: [asWritten], possible: [] };

  const normal = whole.startsWith('//') ? whole : posix.normalize(whole);
  const resolved = mounted(normal, place) ?? normal;
  if (asWritten && withoutClimbs(asWritten) === withoutClimbs(resolved)) return { sure: [asWritten], possible: [] };
  const possible = isWindowsPath(resolved) || normal.startsWith('/dev/') ? [] : otherReadings(normal, place);
  // A Windows program that Git Bash starts reads a relative path as Windows does.
  return { sure: present([resolved, isRelative && dialect !== 'wsl' && asWritten]), possible };
}

function dialectReadings(text: string, place: Place): Readings {
  const { dialect } = place;
  if (dialect === 'wsl') {
    // To Linux these are plain characters of a name, but a Windows program can be started from there too.
    if (!/\\|^[A-Za-z]:/.test(text)) return shellReadings(text, place);
    return { ...nativeReadings(text, place), isUnresolved: true };
  }
  const slashed = text.replaceAll('\\', '/');
  if (/^([A-Za-z]:|\\|\/[\\/][^\\/])/.test(text)) return nativeReadings(text, place);
  if (dialect === 'git-bash' || (place.cwd && !isWindowsPath(place.cwd))) return shellReadings(slashed, place);
  if (!text.startsWith('/')) return nativeReadings(text, place);
  // Giving a Windows working folder must not hide the paths of a machine that is not on Windows.
  if (!isWindowsPath(place.machine.home)) return shellReadings(slashed, place);
  // Git for Windows and the clients' file tools take these in Git Bash's sense.
  if (text === '/dev/null') return { sure: [text], possible: [] };
  if (dialect === 'file-tool' && GIT_BASH_DRIVE.test(slashed)) {
    const { sure, possible } = shellReadings(slashed, place);
    return { sure: present([...sure, onDrive(slashed, GIT_BASH_DRIVE)]), possible };
  }
  return { ...nativeReadings(text, place), possible: otherReadings(posix.normalize(slashed), place) };
}

/** The local paths that a share may stand for: its host may be this machine under another name. */
function localReadings(path: string): string[] {
  if (isWslShare(path)) {
    const inside = path.replace(WSL_SHARE, '') || '/';
    return [onDrive(inside, WSL_DRIVE) ?? inside];
  }
  const [, share = '', rest = ''] = /^\/\/[^/]+\/([^/]+)(.*)/s.exec(path) ?? [];
  if (/^[a-z]\$$/i.test(share)) return [`${share[0]}:/${rest}`];
  return /^admin\$$/i.test(share) ? [`C:/Windows${rest}`] : /^users$/i.test(share) ? [`C:/Users${rest}`] : [];
}

export function windowsReadings(text: string, place: Place): Readings {
  const { home, shortHome } = place.machine;
  const readings = dialectReadings(text, place);
  const anchor = (paths: string[]) => [
    ...new Set(
      // A path from the shell's own root is anchored already.
      present(
        paths.map((path) => anchoredPath(path, /^\/(?!\/)/.test(path) ? undefined : windowsFolder(path, place))),
      ).map((path) => (shortHome && isWithin(path, shortHome) ? home + path.slice(shortHome.length) : path)),
    ),
  ];
  const sure = anchor(readings.sure);
  const shares = sure.filter((path) => path.startsWith('//'));
  const local = shares.flatMap((path) => localReadings(withoutClimbs(path)));
  return {
    sure,
    possible: anchor([...readings.possible, ...local]).filter((path) => !sure.includes(path)),
    // Which folder a share of this machine shows is not known. Only Git Bash lets `..` leave a share.
    isUnresolved: readings.isUnresolved || shares.some((path) => isLoopbackShare(path) || /\/\.\.(\/|$)/.test(path)),
  };
}

/** Any Windows folder makes a full path be read as a Windows one. */
const windowsFolder = (path: string, { cwd }: Place) =>
  /^([A-Za-z]:[\\/]|[\\/]{2}|\\\?\?\\)/.test(path) ? 'C:/' : cwd;
