import type { PathWildcards } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import { mayHoldMatches, pathMayFit } from '../chain/path-wildcards.ts';
import { realPath, type Disk } from './machine.ts';
import { joinPath } from './paths.ts';

/** Every decision checks each of these folders for changes. */
const MOST_FOLDERS = 100;
const NOT_SEARCHED = /^(node_modules|\.git|\.?venv|__pycache__)$/;

/** Where the links that a pattern matches lead. With `**`, a folder that holds projects is searched only in those. */
export function linkTargets(pattern: PathWildcards, projectRoots: readonly string[], disk: Disk): string[] {
  const queue = pattern.folders.flatMap((folder) => {
    const inside = pattern.glob.includes('**') ? projectRoots.filter((root) => isWithin(root, folder)) : [];
    return inside.length > 0 ? inside : [folder];
  });
  const targets = new Set<string>();
  for (const folder of queue) {
    for (const { name, kind } of disk.list(folder).filter((entry) => entry.kind !== 'file')) {
      const path = joinPath(folder, name);
      if (pathMayFit(pattern, path)) {
        if (kind === 'link') targets.add(realPath(path, disk));
      } else if (kind === 'folder' && queue.length < MOST_FOLDERS && !NOT_SEARCHED.test(name)) {
        if (mayHoldMatches(pattern, path)) queue.push(path);
      }
    }
  }
  return [...targets].filter((target) => target !== '/dev/null' && !pathMayFit(pattern, target));
}
