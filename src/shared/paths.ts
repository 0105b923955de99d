// A canonical path is absolute, uses forward slashes and has no dot segments. A Windows one begins `C:/` or `//`.

export const isWindowsPath = (path: string) => (path[0] === '/' ? path[1] === '/' : /^[A-Za-z]:\//.test(path));

export const segmentsOf = (path: string): string[] => path.match(/[^/]+/g) ?? [];

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export function parentOf(path: string): string {
  if (path[1] === '/' && isRoot(path)) return path;
  const parent = path.slice(0, path.lastIndexOf('/'));
  return parent === '' ? '/' : parent.length === 2 && /^[A-Za-z]:$/.test(parent) ? `${parent}/` : parent;
}

export const isRoot = (path: string) => /^(\/|[A-Za-z]:\/|\/\/[^/]*(\/[^/]+)?)$/.test(path);

// Normalizing is slow even where it changes nothing.
const NOT_ASCII = /[^ -~]/;

// Lower case alone misses the letters that APFS folds to others, such as `ſ`, `ß` and `ﬁ`. HFS+ skips the invisible ones.
const foldUnicode = (text: string) =>
  text
    .replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, '')
    .normalize('NFD')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .normalize('NFC');

/** macOS shows its data volume both here and at the root, by firmlinks, which do not look like links. */
const DATA_VOLUME = /^(\/system\/volumes\/data)+(\/|$)/;

/** WSL's files have two host names, and a command there need not name its distribution or its user. */
const foldWsl = (path: string) =>
  path
    .replace(/^\/\/wsl\$(?=\/|$)/, '//wsl.localhost')
    .replace(/^(\/\/wsl\.localhost)\/[^/]+/, '$1/any')
    .replace(/^(\/\/wsl\.localhost\/any\/home)\/[^/]+/, '$1/any');

/**
 * Normalizes spellings that some file system treats as one path. It may merge different paths, so use it only for
 * denies.
 */
export function folded(path: string): string {
  const lower = NOT_ASCII.test(path) ? foldUnicode(path) : path.toLowerCase();
  if (lower[1] === '/' && lower[0] === '/') return foldWsl(lower);
  return lower.startsWith('/system/') ? lower.replace(DATA_VOLUME, '/') : lower;
}

const startsAt = (path: string, folder: string) =>
  path.startsWith(folder) && (path.length === folder.length || folder.endsWith('/') || path[folder.length] === '/');

/** Whether `path` is `folder` or inside it on every file system. Use it for allows. */
export const isWithin = (path: string, folder: string) =>
  isWindowsPath(folder)
    ? startsAt(path.toLowerCase(), folder.toLowerCase())
    : startsAt(path, folder) && !isWindowsPath(path);

/** Whether `path` is `folder` or inside it on some file system. Use it for denies. */
export const mayBeWithin = (path: string, folder: string) => folder === '/' || startsAt(folded(path), folded(folder));

/** `mayBeWithin` for one path and several folders, which folds the path only once. */
export function mayBeWithinEach(path: string): (folder: string) => boolean {
  const whole = folded(path);
  return (folder) => folder === '/' || startsAt(whole, folded(folder));
}
