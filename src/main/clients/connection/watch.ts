import { existsSync, unwatchFile, watch, watchFile, type Stats } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { LiveEvents } from '../../../shared/events.ts';

/** The wait before reporting a change, since an editor saves a file in several steps. */
const SETTLE_MS = 250;
const POLL_MS = 2000;

/** The deepest folder of a path that exists, and the name in it that leads to the path. */
function nearestEntry(path: string): { folder: string; name: string } {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? { folder, name: basename(path) } : nearestEntry(folder);
}

/** Publishes the `clients` topic when a file that a client's health depends on changes, appears or goes. */
export class ClientWatch {
  readonly #events: LiveEvents;
  readonly #files: () => string[];
  readonly #unsubscribe: () => void;
  #watchers: { close(): void }[] = [];
  #timer?: NodeJS.Timeout;

  constructor(events: LiveEvents, files: () => string[]) {
    this.#events = events;
    this.#files = files;
    // This includes its own events, since a watched folder may have been made or replaced.
    this.#unsubscribe = events.subscribe(({ topic }) => ['clients', 'projects'].includes(topic) && this.#watch());
    this.#watch();
  }

  close() {
    this.#unsubscribe();
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers) watcher.close();
  }

  #watch() {
    const files = this.#files();
    for (const watcher of this.#watchers) watcher.close();
    // Windows will not move or delete a folder while one inside it is being watched.
    this.#watchers = process.platform === 'win32' ? files.map((file) => this.#poll(file)) : this.#watchFolders(files);
  }

  #poll(file: string) {
    // The listener is also called at once for a file that is missing.
    const notice = (now: Stats, before: Stats) => now.ctimeMs !== before.ctimeMs && this.#announce();
    watchFile(file, { persistent: false, interval: POLL_MS }, notice);
    return { close: () => unwatchFile(file, notice) };
  }

  /** Watches folders, since a file that is saved by renaming is a new file. */
  #watchFolders(files: string[]) {
    const folders = Map.groupBy(files.map(nearestEntry), ({ folder }) => folder);
    return [...folders].flatMap(([folder, entries]) => {
      // A folder's own removal is reported under its own name.
      const names = [basename(folder), ...entries.map(({ name }) => name)];
      try {
        const notice = (_event: string, name: string | null) => (!name || names.includes(name)) && this.#announce();
        return watch(folder, { persistent: false }, notice).on('error', () => this.#announce());
      } catch {
        // The system may be out of watches. The console also looks whenever its window gains focus.
        return [];
      }
    });
  }

  #announce() {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#events.publish({ topic: 'clients' });
    }, SETTLE_MS).unref();
  }
}
