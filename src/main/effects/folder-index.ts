// Keeps the listings of a folder tree current by watching it, so that each use reads only what has changed.
import { lstatSync, readdirSync, statfsSync, watch, type FSWatcher } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { baseName, parentOf } from '../../shared/paths.ts';
import type { EntryKind } from './machine.ts';
import { joinPath } from './paths.ts';

export interface Listing {
  path: string;
  entries: { name: string; kind: EntryKind }[];
  /** Its permissions hide what it holds. Its owner can change them again, so that may be anything. */
  isUnreadable?: boolean;
}

/** Picks the paths of interest out of one folder. */
export type Finder<Find> = (listing: Listing) => Find[];

interface Folder extends Listing {
  /** Changes when the folder is replaced. */
  identity: string;
  changedAt: number;
  watcher?: FSWatcher;
}

/** Installed packages are large and are the project's own code. Only their names count, since a marker file can be forged. */
const NOT_INDEXED = /\/(node_modules|\.?venv|site-packages|__pycache__)$/;
const GIT_DATA = /\/\.git\/((modules|worktrees)\/.+\/)?(objects|refs|logs|lfs|rr-cache)$/;

/** The kernel drops events past 16,384 without Node saying so. After this many, every folder is compared. */
const EVENTS_BEFORE_RESCAN = 4000;
const FOLDERS_PER_TURN = 100;
/** A second change within this time may leave a folder's time as it was. */
const COARSEST_TIME_MS = 2000;
/** NFS, SMB, CIFS, SMB2, FUSE and 9P, by `linux/magic.h`. They do not report changes made from elsewhere. */
const SHARED_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x01021997];
const MOST_FINDERS = 100;

export const isIndexed = (folder: string) => !NOT_INDEXED.test(folder) && !GIT_DATA.test(folder);

function statsOf(path: string) {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory()
      ? { identity: `${stats.ino} ${stats.birthtimeMs}`, changedAt: stats.ctimeMs }
      : undefined;
  } catch (error) {
    // A folder that cannot be read still exists.
    return (error as NodeJS.ErrnoException).code === 'EACCES' ? { identity: 'closed', changedAt: 0 } : undefined;
  }
}

function entriesOf(folder: string): Listing['entries'] | undefined {
  try {
    // The trailing dot makes the call fail without permission to enter the folder.
    return readdirSync(`${folder}/.`, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isSymbolicLink() ? 'link' : entry.isDirectory() ? 'folder' : 'file',
    }));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? [] : undefined;
  }
}

/** Counts the events of all of a thread's indexes, since they share one queue in the kernel. */
interface EventCount {
  total: number;
}

export class FolderIndex {
  readonly root: string;
  readonly #mostFolders: number;
  readonly #folders = new Map<string, Folder>();
  readonly #stale = new Set<string>();
  /** Folders for which the system had no watch left. */
  readonly #unwatched = new Set<Folder>();
  readonly #finds = new Map<string, { finder: Finder<unknown>; byFolder: Map<string, unknown[]> }>();
  readonly #events: EventCount;
  #eventsSeen: number;
  #queued?: Promise<boolean>;
  #refreshed: Promise<unknown> = Promise.resolve();
  #isTooLarge = false;
  #isClosed = false;

  constructor(root: string, mostFolders: number, events: EventCount) {
    this.#events = events;
    this.#eventsSeen = events.total;
    this.root = root;
    this.#mostFolders = mostFolders;
  }

  /** Applies every change made before the call. Resolves to false for a tree that is too large to index. */
  refresh(): Promise<boolean> {
    // Callers share an update that has not begun.
    this.#queued ??= this.#refreshed.then(() => {
      this.#queued = undefined;
      return this.#update();
    });
    // An update that failed halfway has missed changes, so the next starts over.
    this.#refreshed = this.#queued.catch(() => this.#forget(this.root));
    return this.#queued;
  }

  has(folder: string): boolean {
    return this.#folders.has(folder);
  }

  /** What `finder` finds in the whole tree. It runs again only on folders that changed, so `key` must stand for it. */
  find<Find>(key: string, finder: Finder<Find>): Find[] {
    let kept = this.#finds.get(key);
    if (!kept) {
      if (this.#finds.size >= MOST_FINDERS) this.#finds.clear();
      kept = { finder, byFolder: new Map() };
      this.#finds.set(key, kept);
      for (const folder of this.#folders.values()) search(folder, kept);
    }
    return [...kept.byFolder.values()].flat() as Find[];
  }

  close(): void {
    this.#isClosed = true;
    this.#forget(this.root);
  }

  async #update(): Promise<boolean> {
    // Two turns, so that the event loop has polled for the watchers' events since the call.
    await nextTurn();
    await nextTurn();
    const mayHaveLostEvents = this.#events.total - this.#eventsSeen >= EVENTS_BEFORE_RESCAN;
    this.#eventsSeen = this.#events.total;
    for (const { path, changedAt } of mayHaveLostEvents ? this.#folders.values() : this.#unwatched)
      if (statsOf(path)?.changedAt !== changedAt) this.#stale.add(path);

    // A copy, so that a command that keeps changing folders cannot keep this from ending.
    const queue = [this.root, ...this.#stale].filter((path) => path !== this.root || this.#isRootStale());
    this.#stale.clear();
    for (const [count, path] of queue.entries()) {
      if (count % FOLDERS_PER_TURN === FOLDERS_PER_TURN - 1) await nextTurn();
      if (this.#isClosed || this.#isTooLarge) break;
      for (const child of this.#read(path)) queue.push(child);
      this.#isTooLarge = this.#folders.size > this.#mostFolders;
    }
    if (this.#isTooLarge) this.#forget(this.root);
    return !this.#isTooLarge && !this.#isClosed;
  }

  #isRootStale(): boolean {
    return this.#stale.has(this.root) || statsOf(this.root)?.identity !== this.#folders.get(this.root)?.identity;
  }

  /** Returns the folders in it that are yet to be read. */
  #read(path: string): string[] {
    if (path !== this.root && !this.#folders.has(parentOf(path))) return [];
    const stats = statsOf(path);
    if (stats?.identity !== this.#folders.get(path)?.identity) this.#forget(path);
    if (!stats) return [];

    const folder = this.#folders.get(path) ?? { path, entries: [], ...stats };
    this.#folders.set(path, folder);
    // Watched before it is listed, so that no change falls between the two.
    if (!folder.watcher) this.#watch(folder);
    const before = subfolders(folder);
    const entries = entriesOf(path);
    Object.assign(folder, { entries: entries ?? [], isUnreadable: !entries });
    folder.changedAt = Date.now() - stats.changedAt > COARSEST_TIME_MS ? stats.changedAt : 0;
    for (const kept of this.#finds.values()) search(folder, kept);

    const now = new Set(subfolders(folder));
    for (const gone of before.filter((each) => !now.has(each))) this.#forget(gone);
    return [...now].filter((child) => !this.#folders.has(child));
  }

  #watch(folder: Folder): void {
    const { path } = folder;
    // Other systems deliver their events late.
    if (process.platform !== 'linux') return void this.#unwatched.add(folder);
    try {
      if (SHARED_FILE_SYSTEMS.includes(statfsSync(path).type)) return void this.#unwatched.add(folder);
      folder.watcher = watch(path, { persistent: false }, (type, name) => {
        this.#events.total++;
        const child = joinPath(path, name ?? '');
        if (this.#folders.has(child)) this.#stale.add(child);
        // A change of the folder's own permissions comes under its own name.
        if (type === 'rename' || name === baseName(path)) this.#stale.add(path);
      }).on('error', () => this.#unwatched.add(folder));
      this.#unwatched.delete(folder);
    } catch {
      this.#unwatched.add(folder);
    }
  }

  #forget(path: string): void {
    const folder = this.#folders.get(path);
    if (!folder) return;
    folder.watcher?.close();
    // Ending a watch queues an event that Node does not pass on.
    if (folder.watcher) this.#events.total++;
    this.#folders.delete(path);
    this.#unwatched.delete(folder);
    for (const { byFolder } of this.#finds.values()) byFolder.delete(path);
    for (const child of subfolders(folder)) this.#forget(child);
  }
}

/** The indexes of one thread. */
export class FolderIndexes {
  readonly #most: number;
  readonly #indexes = new Map<string, FolderIndex>();
  readonly #events: EventCount = { total: 0 };

  constructor(most: number) {
    this.#most = most;
  }

  has(root: string, mostFolders: number): boolean {
    return this.#indexes.has(`${mostFolders} ${root}`);
  }

  /** An index that is up to date. Nothing for a tree of more than `mostFolders`. */
  async get(root: string, mostFolders: number): Promise<FolderIndex | undefined> {
    const key = `${mostFolders} ${root}`;
    const index = this.#indexes.get(key) ?? new FolderIndex(root, mostFolders, this.#events);
    // Moved to the end, so that the least recently used is the first.
    this.#indexes.delete(key);
    this.#indexes.set(key, index);
    return (await index.refresh()) ? index : undefined;
  }

  /** Closes the least recently used indexes. Call it only while none is in use. */
  trim(most = this.#most): void {
    for (const [key, index] of [...this.#indexes].slice(0, Math.max(0, this.#indexes.size - most))) {
      index.close();
      this.#indexes.delete(key);
    }
  }
}

const subfolders = ({ path, entries }: Listing) =>
  entries.flatMap(({ name, kind }) => (kind === 'folder' ? joinPath(path, name) : [])).filter(isIndexed);

function search(listing: Listing, { finder, byFolder }: { finder: Finder<unknown>; byFolder: Map<string, unknown[]> }) {
  const finds = finder(listing);
  if (finds.length > 0) byFolder.set(listing.path, finds);
  else byFolder.delete(listing.path);
}
