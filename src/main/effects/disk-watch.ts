import { baseName, folded, parentOf } from '../../shared/paths.ts';
import type { Disk } from './machine.ts';
import { joinPath } from './paths.ts';

/** With more names than this in one folder, listing it is cheaper than looking at each. */
const MANY_NAMES = 32;

/** Some file systems keep times this coarsely, so a newer time could hide a second change. */
const CLOCK_STEP_MS = 2000;

export type Stamp = Pick<NonNullable<ReturnType<Disk['stats']>>, 'ino' | 'ctimeMs'>;

const MISSING: Stamp = { ino: -1, ctimeMs: -1 };

/** Differs after any change to a file, or to the entries of a folder. Nothing where it cannot be relied on yet. */
export function stampOf(path: string, disk: Disk): Stamp | undefined {
  const { ino, ctimeMs } = disk.stats(path) ?? MISSING;
  return Math.abs(Date.now() - ctimeMs) < CLOCK_STEP_MS ? undefined : { ino, ctimeMs };
}

export const isSameStamp = ({ ino, ctimeMs }: Stamp, stamp: Stamp | undefined) =>
  ino === stamp?.ino && ctimeMs === stamp.ctimeMs;

const hasStamp = (path: string, stamp: Stamp | undefined, disk: Disk) =>
  isSameStamp(disk.stats(path) ?? MISSING, stamp);

/** What was read at one path. */
interface Watch {
  path: string;
  stamp: Stamp | undefined;
  /** Set if only one entry of the folder was read. That entry is then checked instead of the folder, at the same cost. */
  only?: { path: string; state: string };
  /** Each says whether one thing that was read is unchanged. */
  checks: Map<string, (disk: Disk) => boolean>;
}

type StateOf = (path: string, disk: Disk) => string;

const entryState: StateOf = (path, disk) => {
  const kind = disk.kind(path);
  return kind === 'link' ? `link ${disk.linkTarget(path)}` : (kind ?? '');
};

/** What decides where a path leads. A plain file counts as absent, so that saving one is not a change. */
const linkState: StateOf = (path, disk) => {
  const state = entryState(path, disk);
  return state === 'file' ? '' : state;
};

function namesAreUnchanged(folder: string, states: Map<string, string>, stateOf: StateOf, disk: Disk): boolean {
  const listed = states.size > MANY_NAMES ? disk.list(folder) : undefined;
  const present = listed && new Set(listed.map(({ name }) => folded(name)));
  for (const [name, state] of states) {
    if (state === '' && present?.has(folded(name)) === false) continue;
    if (stateOf(joinPath(folder, name), disk) !== state) return false;
  }
  return true;
}

/**
 * Records what was read from a disk, and says later whether any of it has changed.
 * That check costs one `lstat` for each folder or file read, however many names were looked up in a folder.
 */
export class DiskWatch {
  readonly #folders = new Map<string, Map<string, string>>();
  readonly #watches = new Map<string, Watch>();
  readonly #stateOf: StateOf;

  /** Without `noticesFiles`, a plain file's arrival is a change only if its text was read. */
  constructor({ noticesFiles = false } = {}) {
    this.#stateOf = noticesFiles ? entryState : linkState;
  }

  /** The same disk, with every read recorded. */
  recording(disk: Disk): Disk {
    const watch = (what: string, path: string, isUnchanged: (disk: Disk) => boolean) => {
      const checks = this.#watches.get(path)?.checks ?? new Map<string, typeof isUnchanged>();
      if (!checks.has(what)) checks.set(what, isUnchanged);
      // Without a stamp the first check compares contents, which also catches a change made during the read.
      const watching: Watch = { path, stamp: undefined, only: undefined, checks };
      this.#watches.set(path, watching);
      return watching;
    };
    /** A missing path cannot appear without a change to the nearest folder above it, so it needs no look of its own. */
    const watchContents = (what: string, path: string, isUnchanged: (disk: Disk) => boolean) => {
      let [nearest, missing] = [path, ''];
      while (!disk.kind(nearest) && parentOf(nearest) !== nearest) [nearest, missing] = [parentOf(nearest), nearest];
      if (!missing) return void watch(what, path, isUnchanged);
      watch(`missing ${missing}`, nearest, (now) => !now.kind(missing));
      watch(`${what} ${path}`, nearest, isUnchanged);
    };
    const watchEntry = (path: string): string => {
      const folder = parentOf(path);
      if (folder !== path && !disk.kind(folder)) {
        // Nothing can appear in a missing folder before the folder does.
        watchEntry(folder);
        if (!disk.kind(folder)) return path;
      }
      const states = this.#folders.get(folder) ?? new Map<string, string>();
      const watching = watch('names', folder, (now) => namesAreUnchanged(folder, states, this.#stateOf, now));
      this.#folders.set(folder, states);
      const state = states.get(baseName(path)) ?? this.#stateOf(path, disk);
      states.set(baseName(path), state);
      if (watching.checks.size === 1 && states.size === 1) watching.only = { path, state };
      return path;
    };
    return {
      kind: (path) => disk.kind(watchEntry(path)),
      linkTarget: (path) => disk.linkTarget(watchEntry(path)),
      longPath: disk.longPath,
      stats: (path) => {
        const stamp = stampOf(path, disk);
        watchContents('stats', path, (now) => hasStamp(path, stamp, now));
        return disk.stats(path);
      },
      text: (file) => {
        const text = disk.text(file);
        watchContents('text', file, (now) => now.text(file) === text);
        return text;
      },
      list: (folder) => {
        const entries = disk.list(folder);
        const noticed = (all: typeof entries) =>
          JSON.stringify(all.filter(({ kind }) => kind !== 'file' || this.#stateOf === entryState));
        const before = noticed(entries);
        watchContents('list', folder, (now) => noticed(now.list(folder)) === before);
        return entries;
      },
    };
  }

  hasChanged(disk: Disk): boolean {
    for (const watch of this.#watches.values()) {
      const { path, only } = watch;
      if (only ? this.#stateOf(only.path, disk) === only.state : hasStamp(path, watch.stamp, disk)) continue;
      const stamp = stampOf(path, disk);
      if (!watch.checks.values().every((isUnchanged) => isUnchanged(disk))) return true;
      // A link's own time says nothing of the folder that it leads to.
      watch.stamp = disk.kind(path) === 'link' ? undefined : stamp;
    }
    return false;
  }
}
