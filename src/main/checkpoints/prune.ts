import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { codeOf } from '../../shared/errors.ts';
import type { ObjectStore } from './objects.ts';
import { savedScans } from './scanner.ts';
import { isTree, readTree } from './trees.ts';

export interface PruneOrder {
  /** Trees that are in use, whatever the limits. */
  inUse: string[];
  /** Newest first. */
  calls: { id: number; trees: string[]; isTooOld: boolean }[];
  maxBytes: number;
  /** A project that was last scanned before this time loses its saved scan. */
  oldestScan: number;
  /** An object that was written or renewed after this time is kept. */
  cutoff: number;
}

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
const bytesOf = (path: string) => {
  const stats = statOf(path);
  return stats ? Math.max(stats.size, stats.blocks * 512) : 0;
};

/** Deletes the objects that no kept checkpoint needs, while new checkpoints are being made. It needs no free space. */
export class Pruning {
  readonly #objects: ObjectStore;
  readonly #order: PruneOrder;
  readonly #kept = new Set<string>();
  #bytes = 0;

  constructor(objects: ObjectStore, order: PruneOrder) {
    this.#objects = objects;
    this.#order = order;
  }

  /** Returns the newest call that is past a limit. Its row and all older ones must expire before `sweep`. */
  mark(): number | undefined {
    const { inUse, calls, maxBytes, oldestScan, cutoff } = this.#order;
    this.#keep(inUse, Infinity);
    const expired = calls.find(
      ({ trees, isTooOld }, index) => isTooOld || !this.#keep(trees, index ? maxBytes : Infinity),
    );
    for (const { file, tree } of savedScans(this.#objects)) {
      const savedAt = statOf(file)?.mtimeMs ?? 0;
      if (tree ? savedAt >= oldestScan && this.#keep([tree], maxBytes) : savedAt >= cutoff) continue;
      rmSync(file, { force: true });
      if (tree && (statOf(this.#objects.pathOf(tree))?.mtimeMs ?? 0) >= cutoff) this.#keep([tree], Infinity);
    }
    return expired?.id;
  }

  /** Returns the bytes that remain. */
  sweep(): number {
    const folder = `${this.#objects.folder}/objects`;
    for (const prefix of existsSync(folder) ? readdirSync(folder).filter((name) => /^[0-9a-f]{2}$/.test(name)) : []) {
      for (const rest of readdirSync(`${folder}/${prefix}`).filter((name) => !this.#kept.has(prefix + name))) {
        const path = `${folder}/${prefix}/${rest}`;
        if ((statOf(path)?.mtimeMs ?? 0) < this.#order.cutoff) rmSync(path, { force: true });
        else this.#bytes += bytesOf(path);
      }
    }
    return this.#bytes;
  }

  /** Treats a damaged tree as empty, so that it does not block every later pruning. */
  #entriesOf(tree: string) {
    try {
      return readTree(this.#objects, tree).values();
    } catch (error) {
      if (error instanceof Error && codeOf(error.cause).startsWith('Z_')) return [];
      throw error;
    }
  }

  /** Keeps all that the trees need, unless that would pass `maxBytes`. */
  #keep(trees: string[], maxBytes: number): boolean {
    const added: string[] = [];
    let bytes = 0;
    const visit = (id: string, isATree: boolean) => {
      if (this.#kept.has(id)) return;
      const size = bytesOf(this.#objects.pathOf(id));
      if (size === 0) return;
      this.#kept.add(id);
      added.push(id);
      bytes += size;
      if (isATree) for (const entry of this.#entriesOf(id)) visit(entry.id, isTree(entry));
    };
    for (const tree of trees) visit(tree, true);
    const fits = bytes === 0 || this.#bytes + bytes <= maxBytes;
    if (fits) this.#bytes += bytes;
    else for (const id of added) this.#kept.delete(id);
    return fits;
  }
}
