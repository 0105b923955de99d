// Which paths a search of a folder reaches, as far as that can be told without listing it.
import type { Search } from '../../../shared/effect.ts';
import { baseName, segmentsOf } from '../../../shared/paths.ts';
import { fitsName } from '../globs.ts';
import type { Disk, Relocation } from '../machine.ts';

export type { Search };

export interface SearchQuery {
  root: string;
  search: Search;
  /** The project or repository around `root`. Its listings are worth caching. */
  project?: string;
}

export interface ScanQuery extends SearchQuery {
  relocations: Relocation[];
}

/** What a search would read. */
export interface ScanResult {
  secrets: string[];
  /** The links that it would follow. */
  links: string[];
  /** A path would be taken for a flag, or for another path, once it is an argument. */
  hasTrickyName: boolean;
  /** False if the scan stopped at a limit, so there may be more. */
  isComplete: boolean;
}

export const emptyScan = (isComplete: boolean): ScanResult => ({
  secrets: [],
  links: [],
  hasTrickyName: false,
  isComplete,
});

export const fitsAny = (globs: string[] | undefined, name: string) => globs?.some((glob) => fitsName(glob, name));

/** A missing path counts as a file if it has an extension. */
export const likelyKind = (path: string, disk: Disk) =>
  disk.kind(path) ?? (/.\./.test(baseName(path)) ? 'file' : 'folder');

/** Whether a search of `root` would reach a path beneath it, if no ignore file kept it out. */
export function searchReaches(path: string, root: string, search: Search, disk: Disk): boolean {
  const kind = likelyKind(path, disk);
  if (kind === 'file' && fitsAny(search.names, baseName(path)) === false) return false;
  const names = segmentsOf(path.slice(root.length));
  const folders = kind === 'folder' ? names : names.slice(0, -1);
  const isHidden = (each: string) => !search.hidden && each.startsWith('.') && !fitsAny(search.names, each);
  return !names.some(isHidden) && !folders.some((each) => search.skips?.includes(each));
}
