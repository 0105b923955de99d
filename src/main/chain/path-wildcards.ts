import type { FileEffect, FolderListing, PathWildcards } from '../../shared/effect.ts';
import { folded, isWindowsPath, isWithin, mayBeWithin, segmentsOf } from '../../shared/paths.ts';
import { fitsWildcards } from './wildcards.ts';

/** The possible numbers of glob segments matched so far. The path matches if one of them is `glob.length`. */
type Positions = number[];

/** `**` may stand for no folder at all. */
function withSkips(glob: string[], positions: Positions): Positions {
  const all = new Set(positions);
  for (const at of all) if (glob[at] === '**') all.add(at + 1);
  return [...all];
}

function advance(glob: string[], positions: Positions, name: string): Positions {
  const next = positions.flatMap((at) => {
    const wanted = glob[at];
    if (wanted === '**') return at;
    return wanted !== undefined && fitsWildcards(wanted, name, '?') ? at + 1 : [];
  });
  return withSkips(glob, next);
}

/** Stops at the first match unless `exact`, since a rule about a folder covers its contents. */
function positionsAfter(glob: string[], names: string[], exact = false): Positions {
  let positions = withSkips(glob, [0]);
  for (const name of names) {
    if (!exact && positions.includes(glob.length)) break;
    positions = advance(glob, positions, name);
  }
  return positions;
}

const namesBeneath = (path: string, folder: string) => segmentsOf(path).slice(segmentsOf(folder).length);

/** Whether a path surely matches, or (unless `exact`) lies in a folder that does. For allowing. */
export function pathFits({ folders, glob }: PathWildcards, path: string, exact = false): boolean {
  const spell = isWindowsPath(path) ? folded : (text: string) => text;
  return folders.some(
    (folder) =>
      (folder === '/' || isWithin(path, folder)) &&
      positionsAfter(glob.map(spell), namesBeneath(spell(path), folder), exact).includes(glob.length),
  );
}

/** Whether a path matches, or lies in a folder that does, in any letter case. For denying. */
export const pathMayFit = ({ folders, glob }: PathWildcards, path: string) =>
  folders.some(
    (folder) =>
      mayBeWithin(path, folder) &&
      positionsAfter(glob.map(folded), namesBeneath(folded(path), folder)).includes(glob.length),
  );

/** What is left to match inside `path`, of a glob that begins at `folder`. */
export const globsBeneath = (glob: string[], folder: string, path: string) =>
  positionsAfter(glob, namesBeneath(path, folder)).map((at) => glob.slice(at));

const MOST_FOLDERS = 5000;

/** The folders at or beneath `root` from which a match could still be reached. */
function startsIn({ folders, glob }: PathWildcards, root: string) {
  return folders
    .flatMap((folder) => {
      const path = mayBeWithin(root, folder) ? root : mayBeWithin(folder, root) ? folder : undefined;
      if (path === undefined) return [];
      return { path, positions: positionsAfter(glob.map(folded), namesBeneath(folded(path), folder)) };
    })
    .filter(({ positions }) => positions.length > 0);
}

export const mayHoldMatches = (pattern: PathWildcards, folder: string) => startsIn(pattern, folder).length > 0;

interface Walk {
  /** Whether the walk reaches this file or folder. */
  reaches?: (path: string) => boolean;
  /** Stops after this many matches. */
  limit?: number;
  mostFolders?: number;
}

/** The existing paths beneath `root` that match; links are not followed. Nothing where there are too many folders. */
export function findGlobMatches(
  pattern: PathWildcards,
  root: string,
  list: FolderListing,
  { reaches = () => true, limit = Infinity, mostFolders = MOST_FOLDERS }: Walk = {},
): string[] | undefined {
  const glob = pattern.glob.map(folded);
  const starts = startsIn(pattern, root).filter(({ path }) => path === root || reaches(path));
  const isMatch = ({ positions }: { positions: Positions }) => positions.includes(glob.length);
  const matches = starts.filter(isMatch).map(({ path }) => path);
  const queue = starts.filter((start) => !isMatch(start));
  for (const folder of queue) {
    for (const { name, kind } of list(folder.path)) {
      const path = `${folder.path.replace(/\/$/, '')}/${name}`;
      const entry = { path, positions: advance(glob, folder.positions, folded(name)) };
      if (isMatch(entry)) {
        if (reaches(path) && matches.push(path) >= limit) return matches;
      } else if (kind === 'folder' && entry.positions.length > 0 && reaches(path)) queue.push(entry);
    }
    if (queue.length > mostFolders) return undefined;
  }
  return matches;
}

/** Whether a recursive effect reaches a match. `maybe` if its folder cannot be scanned. */
export function treeMeets(pattern: PathWildcards, effect: FileEffect): 'yes' | 'maybe' | 'no' {
  const { tree, resource, namesOnly } = effect;
  if (!tree || namesOnly || !mayHoldMatches(pattern, resource)) return 'no';
  const scanned = tree.meets?.get(JSON.stringify(pattern));
  if (scanned) return scanned === 'no' && tree.mayAddFiles ? 'maybe' : scanned;
  const matches = tree.list && findGlobMatches(pattern, resource, tree.list, { reaches: tree.reaches, limit: 1 });
  if (!matches) return 'maybe';
  if (matches.length > 0) return 'yes';
  return tree.mayAddFiles ? 'maybe' : 'no';
}
