// A checkpoint is a git tree whose entries are named by absolute paths. Git's own modes say too little, so every
// entry's name is `KIND MODE NAME`. What is not recorded is a gitlink, which git does not follow.
import type { NotRecorded } from '../../shared/undo.ts';
import { parentOf } from '../../shared/paths.ts';
import { bytesOfName, pathFromBytes } from './names.ts';
import type { ObjectStore, ObjectWriter } from './objects.ts';

export interface Entry {
  /** `chunks` is a large file, stored as a tree of its parts. */
  kind: 'file' | 'chunks' | 'link' | 'folder' | NotRecorded;
  mode: number;
  /** For what is not recorded, a digest of its size and time. A secret with a mode has a copy without its tokens. */
  id: string;
}

export type Listing = ReadonlyMap<string, Entry>;

const [TREE, GITLINK] = ['40000', '160000'];
const GIT_MODES: Partial<Record<Entry['kind'], string>> = {
  file: '100644',
  link: '100644',
  chunks: TREE,
  folder: TREE,
};
const ID_BYTES = 20;

export const notRecorded = (entry?: Entry) =>
  entry && !GIT_MODES[entry.kind] ? (entry.kind as NotRecorded) : undefined;

/** The copy of git's settings without their tokens, if that is what the entry holds. */
export const copyWithoutTokens = (entry?: Entry): Entry | undefined =>
  entry?.kind === 'secret' && entry.mode !== 0 ? { ...entry, kind: 'file' } : undefined;

export const isTree = (entry: Entry) => GIT_MODES[entry.kind] === TREE;

export const isFolder = (entry?: Entry): entry is Entry & { kind: 'folder' } => entry?.kind === 'folder';

/** Equal for two states of a path that are the same. A folder's contents are not part of it. */
export const stateOf = (entry?: Entry) =>
  entry ? `${entry.kind} ${entry.mode} ${entry.kind === 'folder' ? '' : entry.id}` : '';

export function writeTree(objects: ObjectWriter, entries: Iterable<readonly [string, Entry]>): string {
  const rows = Array.from(entries, ([name, { kind, mode, id }]) => {
    const gitMode = GIT_MODES[kind] ?? GITLINK;
    const bytes = bytesOfName(name.replace(/[%/\\]/g, encodeURIComponent)).toString('latin1');
    const label = `${kind} ${mode.toString(8)} ${bytes}`;
    const row = `${gitMode} ${label}\0${Buffer.from(id, 'hex').toString('latin1')}`;
    return { order: gitMode === TREE ? `${label}/` : label, row };
  });
  rows.sort((a, b) => (a.order < b.order ? -1 : 1));
  return objects.write('tree', Buffer.from(rows.map(({ row }) => row).join(''), 'latin1'));
}

export function readTree(objects: ObjectStore, id: string): Listing {
  const bytes = objects.read(id);
  const entries = new Map<string, Entry>();
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(0, start);
    const [, kind, mode = '', ...words] = bytes.toString('latin1', start, end).split(' ');
    const name = pathFromBytes(Buffer.from(words.join(' ').replace(/%(25|2F|5C)/g, decodeURIComponent), 'latin1'));
    start = end + 1 + ID_BYTES;
    entries.set(name, {
      kind: kind as Entry['kind'],
      mode: parseInt(mode, 8),
      id: bytes.toString('hex', end + 1, start),
    });
  }
  return entries;
}

export interface Change {
  from?: Entry;
  to?: Entry;
}

/** Reads checkpoints, each tree once. */
export class TreeReader {
  readonly #objects: ObjectStore;
  readonly #listings = new Map<string, Listing>();

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  list(id: string): Listing {
    let listing = this.#listings.get(id);
    if (!listing) this.#listings.set(id, (listing = readTree(this.#objects, id)));
    return listing;
  }

  find(checkpoint: string, path: string): Entry | undefined {
    const top = this.list(checkpoint).get(path);
    const parent = parentOf(path);
    if (top || parent === path) return top;
    const folder = this.find(checkpoint, parent);
    return isFolder(folder) ? this.list(folder.id).get(path.slice(parent.length + 1)) : undefined;
  }

  /** The entry of the folder above `path` whose contents the checkpoint leaves out, if there is one. */
  leftOutAbove(checkpoint: string, path: string): Entry | undefined {
    const parent = parentOf(path);
    if (parent === path) return undefined;
    const above = this.find(checkpoint, parent);
    if (!above) return this.leftOutAbove(checkpoint, parent);
    return notRecorded(above) && above;
  }

  /** What differs between two checkpoints at and below `paths`. */
  changes(before: string, after: string, paths: string[]): Map<string, Change> {
    const changes = new Map<string, Change>();
    const children = (entry?: Entry): Listing => (isFolder(entry) ? this.list(entry.id) : new Map());
    const compare = (path: string, from?: Entry, to?: Entry) => {
      if (stateOf(from) !== stateOf(to)) changes.set(path, { from, to });
      // The contents of a folder that was not recorded are unknown, so nothing in it counts as created.
      if (from?.id === to?.id || (notRecorded(from) && isFolder(to))) return;
      const [old, current] = [children(from), children(to)];
      for (const name of new Set([...old.keys(), ...current.keys()]))
        compare(`${path}/${name}`, old.get(name), current.get(name));
    };
    for (const path of paths) compare(path, this.find(before, path), this.find(after, path));
    return changes;
  }

  /** A file's bytes or a link's target, in parts. */
  *content({ kind, id }: Entry): Generator<Buffer> {
    const parts = kind === 'chunks' ? [...this.list(id).values()] : [{ id }];
    for (const part of parts) yield this.#objects.read(part.id);
  }
}
