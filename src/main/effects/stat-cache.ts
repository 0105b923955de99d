import type { Access } from '../../shared/permission.ts';
import type { EntryKind, Machine, Relocation } from './machine.ts';

/** Caches disk look-ups for one judgement, since its paths share most of their folders. */
export function withStatCache<Kind extends Machine>(machine: Kind): Kind {
  const { disk } = machine;
  const kinds = new Map<string, EntryKind | undefined>();
  function kind(path: string) {
    if (!kinds.has(path)) kinds.set(path, disk.kind(path));
    return kinds.get(path);
  }
  const listings = new Map<string, ReturnType<Machine['disk']['list']>>();
  function list(folder: string) {
    const entries = listings.get(folder) ?? disk.list(folder);
    listings.set(folder, entries);
    return entries;
  }
  const relocated = new Map<string, Relocation[]>();
  function relocations(root: string, access: Access) {
    const found = relocated.get(access + root) ?? machine.relocations?.(root, access) ?? [];
    relocated.set(access + root, found);
    return found;
  }
  return { ...machine, disk: { ...disk, kind, list }, relocations };
}
