import type { Access } from '../../shared/permission.ts';
import type { Machine, Relocation } from './machine.ts';

function memoized<Result>(look: (path: string) => Result): (path: string) => Result {
  const results = new Map<string, Result>();
  return (path) => {
    if (!results.has(path)) results.set(path, look(path));
    return results.get(path) as Result;
  };
}

/** Caches disk look-ups for one judgement, since its paths share most of their folders. */
export function withStatCache<Kind extends Machine>(machine: Kind): Kind {
  const disk = {
    ...machine.disk,
    kind: memoized((path) => machine.disk.kind(path)),
    stats: memoized((path) => machine.disk.stats(path)),
    text: memoized((file) => machine.disk.text(file)),
    list: memoized((folder) => machine.disk.list(folder)),
  };
  const relocated = new Map<string, Relocation[]>();
  function relocations(root: string, access: Access) {
    const found = relocated.get(access + root) ?? machine.relocations?.(root, access, disk) ?? [];
    relocated.set(access + root, found);
    return found;
  }
  return { ...machine, disk, relocations };
}
