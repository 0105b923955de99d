// Keeps the listings of a folder tree current by watching it, so that a command's start reads only what has changed.
import { lstatSync, readdirSync, watch, type FSWatcher } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { baseName, parentOf } from '../../shared/paths.ts';
import type { EntryKind } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';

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
const EVENTS_BEFORE_DOUBT = 4000;
const FOLDERS_PER_TURN = 100;
/** A second change within this time may leave a folder's time as it was. */
const COARSEST_TIME_MS = 2000;
const MOST_FINDERS = 100;

export const isIndexed = (folder: string) => !NOT_INDEXED.test(folder) && !GIT_DATA.test(folder);

function statsOf(path: string) {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory()
      ? { identity: `${stats.ino} ${stats.birthtimeMs}`, changedAt: stats.ctimeMs }
      : undefined;
  } catch (error) {
    // One that cannot be looked at is still there.
    return (error as NodeJS.ErrnoException).code === 'EACCES' ? { identity: 'closed', changedAt: 0 } : undefined;
  }
}

function entriesOf(folder: string): Listing['entries'] | undefined {
  try {
    // The dot makes it need the permission to enter the folder too.
    return readdirSync(`${folder}/.`, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isSymbolicLink() ? 'link' : entry.isDirectory() ? 'folder' : 'file',
    }));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? [] : undefined;
  }
}

export class FolderIndex {
  readonly root: string;
  readonly #mostFolders: number;
  readonly #folders = new Map<string, Folder>();
  readonly #stale = new Set<string>();
  /** Folders for which the system had no watch left. */
  readonly #unwatched = new Set<Folder>();
  readonly #finds = new Map<string, { finder: Finder<unknown>; byFolder: Map<string, unknown[]> }>();
  #events = 0;
  #refreshed: Promise<unknown> = Promise.resolve();
  #isTooLarge = false;
  #isClosed = false;

  constructor(root: string, mostFolders: number) {
    this.root = root;
    this.#mostFolders = mostFolders;
  }

  /** Takes in every change made before the call. Resolves to false for a tree that is too large to follow. */
  refresh(): Promise<boolean> {
    const refreshed = this.#refreshed.then(() => this.#update());
    this.#refreshed = refreshed.catch(() => undefined);
    return refreshed;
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
    const isDoubtful = this.#events >= EVENTS_BEFORE_DOUBT;
    this.#events = 0;
    for (const { path, changedAt } of isDoubtful ? this.#folders.values() : this.#unwatched)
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
    return !this.#isTooLarge;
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
      folder.watcher = watch(path, { persistent: false }, (type, name) => {
        this.#events++;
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
    this.#folders.delete(path);
    this.#unwatched.delete(folder);
    for (const { byFolder } of this.#finds.values()) byFolder.delete(path);
    for (const child of subfolders(folder)) this.#forget(child);
  }
}

const subfolders = ({ path, entries }: Listing) =>
  entries.flatMap(({ name, kind }) => (kind === 'folder' ? joinPath(path, name) : [])).filter(isIndexed);

function search(listing: Listing, { finder, byFolder }: { finder: Finder<unknown>; byFolder: Map<string, unknown[]> }) {
  const finds = finder(listing);
  if (finds.length > 0) byFolder.set(listing.path, finds);
  else byFolder.delete(listing.path);
}
