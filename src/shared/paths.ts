// A canonical path is absolute, uses forward slashes and has no dot segments. A Windows one begins `C:/` or `//`.

export const isWindowsPath = (path: string) => (path[0] === '/' ? path[1] === '/' : /^[A-Za-z]:\//.test(path));

export const segmentsOf = (path: string) => path.split('/').filter(Boolean);

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export function parentOf(path: string): string {
  const parent = path.slice(0, path.lastIndexOf('/'));
  return parent === '' || parent.endsWith(':') ? `${parent}/` : parent;
}

export const isRoot = (path: string) => /^(\/|[A-Za-z]:\/|\/\/[^/]*(\/[^/]+)?)$/.test(path);

// Normalizing is slow even where it changes nothing.
const NOT_ASCII = /[^ -~]/;

/** The spelling under which a disk that ignores case and Unicode composition sees two paths as one. */
export const folded = (path: string) => (NOT_ASCII.test(path) ? path.normalize('NFC') : path).toLowerCase();

const startsAt = (path: string, folder: string) =>
  path.startsWith(folder) && (path.length === folder.length || folder.endsWith('/') || path[folder.length] === '/');

/** Whether `path` is surely `folder` or inside it. For allowing. */
export const isWithin = (path: string, folder: string) =>
  isWindowsPath(folder) ? startsAt(folded(path), folded(folder)) : !isWindowsPath(path) && startsAt(path, folder);

/** Whether `path` is `folder` or inside it on some disk. For denying. */
export const mayBeWithin = (path: string, folder: string) => folder === '/' || startsAt(folded(path), folded(folder));
