import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { isWithin } from '../../../shared/paths.ts';
import { FolderIndexes, isIndexed, type Finder, type FolderIndex, type Listing } from '../folder-index.ts';
import type { Disk, EntryKind } from '../machine.ts';
import { joinPath } from '../paths.ts';
import type { SearchQuery } from './search.ts';

export interface Entry {
  path: string;
  kind: EntryKind;
}

export interface Walk {
  /** By the key under which an index caches their results. */
  finders: Record<string, Finder<Entry>>;
  /** Whether a folder that is not indexed needs listing. */
  enters(folder: string): boolean;
}

export interface Walked {
  entries: Entry[];
  isComplete: boolean;
}

/** Listing this many folders is about as quick as asking an index, and takes none of the system's watches. */
const FEW_FOLDERS = 50;
const MOST_INDEXED_FOLDERS = 100_000;
const MOST_INDEXES = 8;
const INDEX_PATIENCE_MS = 10_000;
const WALK_LIMIT_MS = 10_000;
const FOLDERS_PER_TURN = 100;

export const entriesOf = ({ path, entries }: Listing, isWanted: (entry: Listing['entries'][number]) => boolean) =>
  entries.filter(isWanted).map(({ name, kind }): Entry => ({ path: joinPath(path, name), kind }));

const subfolders = (listing: Listing) => entriesOf(listing, ({ kind }) => kind === 'folder').map(({ path }) => path);

/** Finds entries beneath a folder: from its project's index where there is one, and else by listing. */
export class TreeWalker {
  readonly #disk: Disk;
  readonly #indexes = new FolderIndexes(MOST_INDEXES);
  #running = 0;

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** An index also gives entries of folders that the walk does not enter. */
  async find(query: SearchQuery, walk: Walk): Promise<Walked> {
    this.#running++;
    try {
      return await this.#find(query, walk);
    } finally {
      if (--this.#running === 0) this.#indexes.trim();
    }
  }

  async #find({ root, project }: SearchQuery, walk: Walk): Promise<Walked> {
    if (!project) return this.#list([root], walk);
    if (!this.#indexes.has(project, MOST_INDEXED_FOLDERS)) {
      const listed = await this.#list([root], walk, FEW_FOLDERS);
      if (listed.isComplete) return listed;
    }
    const index = await this.#indexOf(project);
    if (!index?.has(root)) return this.#list([root], walk);

    const isBeneath = (path: string) => path !== root && isWithin(path, root);
    const indexed = Object.entries(walk.finders).flatMap(([key, finder]) => index.find(key, finder));
    const unindexed = index.find('unindexed', (listing) =>
      listing.isUnreadable ? [listing.path] : subfolders(listing).filter((path) => !isIndexed(path)),
    );
    const listed = await this.#list(
      unindexed.filter((path) => path === root || (isBeneath(path) && walk.enters(path))),
      walk,
    );
    return { ...listed, entries: [...indexed.filter(({ path }) => isBeneath(path)), ...listed.entries] };
  }

  /** Nothing for a project that is too large, or whose first listing takes too long to wait for. */
  async #indexOf(project: string): Promise<FolderIndex | undefined> {
    const waiting = new AbortController();
    const patience = sleep(INDEX_PATIENCE_MS, undefined, { signal: waiting.signal });
    return Promise.race([this.#indexes.get(project, MOST_INDEXED_FOLDERS), patience]).finally(() => waiting.abort());
  }

  async #list(queue: string[], walk: Walk, mostFolders = Infinity): Promise<Walked> {
    const entries: Entry[] = [];
    const deadline = performance.now() + WALK_LIMIT_MS;
    for (const [count, path] of queue.entries()) {
      if (count % FOLDERS_PER_TURN === FOLDERS_PER_TURN - 1) await nextTurn();
      if (queue.length > mostFolders || performance.now() > deadline) return { entries, isComplete: false };
      const listing = { path, entries: this.#disk.list(path) };
      for (const entry of Object.values(walk.finders).flatMap((finder) => finder(listing))) entries.push(entry);
      for (const folder of subfolders(listing)) if (walk.enters(folder)) queue.push(folder);
    }
    return { entries, isComplete: true };
  }
}
