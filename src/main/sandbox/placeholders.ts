// The empty files and folders that mounts sit on where a protected path does not exist. They last only while a command
// that needs them runs, and a list on disk lets the next start remove those that a crash left.
import { mkdirSync, readFileSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { baseName, isWithin, parentOf } from '../../shared/paths.ts';
import { realPath, type Disk } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import type { Entry } from './layout.ts';

/** Git fails on an empty `commondir`. This one names its own folder, which is what git assumes without it. */
const textOf = (path: string) => (baseName(path) === 'commondir' ? './\n' : '');

export class Placeholders {
  /** The disk as it would be without them. */
  readonly disk: Disk;
  readonly #real: Disk;
  readonly #list: string;
  readonly #made = new Set<string>();
  /** What `isUnused` has found in this turn of the event loop, since a start asks several times about each. */
  readonly #found = new Map<string, boolean>();

  constructor(list: string, real: Disk) {
    this.#list = list;
    this.#real = real;
    this.disk = {
      ...real,
      kind: (path) => (this.isUnused(path) ? undefined : real.kind(path)),
      list: (folder) => real.list(folder).filter(({ name }) => !this.isUnused(joinPath(folder, name))),
    };
    if (real.kind(list)) for (const path of readFileSync(list, 'utf8').split('\0')) if (path) this.#made.add(path);
    this.remove(() => true);
  }

  make(entries: readonly Entry[]): void {
    const missing = new Map<string, boolean>();
    for (const { path, isFolder } of entries)
      for (let each = path; !this.#real.kind(each); each = parentOf(each)) missing.set(each, isFolder || each !== path);
    if (missing.size === 0) return;
    const kept = entries.filter(({ isKept }) => isKept).map(({ path }) => path);
    for (const path of missing.keys()) if (!kept.includes(path)) this.#made.add(path);
    this.#found.clear();
    this.#save();
    for (const [path, isFolder] of [...missing].sort(([a], [b]) => a.length - b.length)) {
      if (isFolder) mkdirSync(path, { recursive: true });
      else writeFileSync(path, textOf(path), { flag: 'wx' });
    }
  }

  /** Keeps a placeholder that has been filled, since it now holds real content. */
  remove(isWanted: (path: string) => boolean): void {
    const paths = [...this.#made].filter(isWanted).sort((a, b) => b.length - a.length);
    if (paths.length === 0) return;
    for (const path of paths) {
      try {
        // A folder that is not empty cannot be removed.
        if (realPath(path, this.#real) !== path) continue;
        if (this.#real.kind(path) === 'folder') rmdirSync(path);
        else if (this.#isEmpty(path)) unlinkSync(path);
      } catch {
        // It has been filled or removed.
      } finally {
        this.#made.delete(path);
      }
    }
    this.#save();
  }

  /** Removes the placeholders that would block an allowed write. */
  removeBlocking(paths: readonly string[]): void {
    this.remove((placeholder) => paths.some((path) => isWithin(placeholder, path)));
  }

  isUnused(path: string): boolean {
    if (!this.#made.has(path)) return false;
    if (this.#found.size === 0) setImmediate(() => this.#found.clear());
    const isUnused = this.#found.get(path) ?? this.#isEmpty(path);
    this.#found.set(path, isUnused);
    return isUnused;
  }

  #isEmpty(path: string): boolean {
    const kind = this.#real.kind(path);
    if (kind === 'folder') return this.#real.list(path).every(({ name }) => this.isUnused(joinPath(path, name)));
    return kind === 'file' && this.#real.stats(path)?.size === textOf(path).length;
  }

  #save(): void {
    // A new file, since some disks flush one that is overwritten.
    rmSync(this.#list, { force: true });
    if (this.#made.size > 0) writeFileSync(this.#list, [...this.#made].join('\0'), { mode: 0o600 });
  }
}
