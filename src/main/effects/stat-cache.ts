import type { Access } from '../../shared/permission.ts';
import { LOCAL_DISK, localDisk, localStats, repositoryAround, type Disk, type Machine } from './machine.ts';

function memoized<Result>(look: (path: string) => Result): (path: string) => Result {
  let results: Map<string, Result> | undefined;
  return (path) => {
    results ??= new Map();
    if (!results.has(path)) results.set(path, look(path));
    return results.get(path) as Result;
  };
}

/** One `lstat` for each path, and none beneath the last one that was no folder. */
function cachedLocalDisk(): Disk {
  const known = new Map<string, ReturnType<typeof localStats> | null>();
  let deadEnd = '';
  return localDisk((path) => {
    if (deadEnd && path[deadEnd.length] === '/' && path.startsWith(deadEnd)) return undefined;
    let stats = known.get(path);
    if (stats === undefined) known.set(path, (stats = localStats(path) ?? null));
    if (!stats || stats.isFile()) deadEnd = path;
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
  const relocated = (access: Access) => memoized((root) => machine.relocations?.(root, access, disk) ?? []);
  const [toRead, toWrite] = [relocated('read'), relocated('write')];
  const relocations = (root: string, access: Access) => (access === 'read' ? toRead(root) : toWrite(root));
  const around = memoized((path) => (machine.repositoryAround ?? repositoryAround)(path, disk));
  return { ...machine, disk, relocations, repositoryAround: around };
}
