import { parentOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import { LOCAL_DISK, localDisk, localStats, type Disk, type Machine, type Relocation } from './machine.ts';

function memoized<Result>(look: (path: string) => Result): (path: string) => Result {
  const results = new Map<string, Result>();
  return (path) => {
    if (!results.has(path)) results.set(path, look(path));
    return results.get(path) as Result;
  };
}

/** One `lstat` for each path, and none beneath a path that is known to be no folder. */
function cachedLocalDisk(): Disk {
  const known = new Map<string, ReturnType<typeof localStats> | null>();
  return localDisk((path) => {
    let stats = known.get(path);
    if (stats === undefined) {
      const parent = known.get(parentOf(path));
      known.set(path, (stats = parent === null || parent?.isFile() ? null : (localStats(path) ?? null)));
    }
    return stats ?? undefined;
  });
}

const cached = (disk: Disk): Disk =>
  disk === LOCAL_DISK
    ? cachedLocalDisk()
    : { ...disk, kind: memoized((path) => disk.kind(path)), stats: memoized((path) => disk.stats(path)) };

/** Caches disk look-ups for one judgement, since its paths share most of their folders. */
export function withStatCache<Kind extends Machine>(machine: Kind): Kind {
  const base = cached(machine.disk);
  const disk = { ...base, text: memoized((file) => base.text(file)), list: memoized((folder) => base.list(folder)) };
  const relocated = new Map<string, Relocation[]>();
  function relocations(root: string, access: Access) {
    const found = relocated.get(access + root) ?? machine.relocations?.(root, access, disk) ?? [];
    relocated.set(access + root, found);
    return found;
  }
  return { ...machine, disk, relocations };
}
