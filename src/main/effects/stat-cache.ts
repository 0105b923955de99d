import type { Access } from '../../shared/permission.ts';
import { LOCAL_DISK, localDisk, localStats, type Disk, type Machine, type Relocation } from './machine.ts';

function memoized<Result>(look: (path: string) => Result): (path: string) => Result {
  const results = new Map<string, Result>();
  return (path) => {
    if (!results.has(path)) results.set(path, look(path));
    return results.get(path) as Result;
  };
}

/** One `lstat` for each path, and none beneath the last one that was no folder. */
function cachedLocalDisk(): Disk {
  const known = new Map<string, ReturnType<typeof localStats> | null>();
  let deadEnd: string | undefined;
  return localDisk((path) => {
    if (deadEnd && path.startsWith(deadEnd)) return undefined;
    let stats = known.get(path);
    if (stats === undefined) known.set(path, (stats = localStats(path) ?? null));
    if (!stats || stats.isFile()) deadEnd = `${path}/`;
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
