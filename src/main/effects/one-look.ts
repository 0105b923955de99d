import type { EntryKind, Machine } from './machine.ts';

/** The machine for one judgement, whose paths share most of their folders: each is looked up only once. */
export function withOneLook<Kind extends Machine>(machine: Kind): Kind {
  const { disk } = machine;
  const kinds = new Map<string, EntryKind | undefined>();
  function kind(path: string) {
    if (!kinds.has(path)) kinds.set(path, disk.kind(path));
    return kinds.get(path);
  }
  return { ...machine, disk: { ...disk, kind } };
}
