import { isWithin } from '../../shared/paths.ts';
import type { StoredCall } from '../store/checkpointed-calls.ts';
import { attribute } from './attribution.ts';
import { isAbsence, isRefusal, listFolder } from './disk.ts';
import { CallHistory } from './history.ts';
import { HASH_ONLY, ObjectStore, type ObjectWriter } from './objects.ts';
import { chosenSteps, planUndo, shownFiles } from './plan.ts';
import { Pruning, type PruneOrder } from './prune.ts';
import { recordEntries, recordPath, recordPaths } from './record.ts';
import { restore, type Restoration } from './restore.ts';
import { ProjectTooLarge } from './scan.ts';
import { Scanner } from './scanner.ts';
import { TreeReader } from './trees.ts';

export interface UndoOrder {
  calls: StoredCall[];
  /** Other calls of the same time, of any session. */
  around: StoredCall[];
  present: Map<string, string>;
  path?: string;
  now: number;
  maxBytes: number;
}

export interface JobPlaces {
  /** The object store. */
  folder: string;
  home: string;
}

/** One of git's packs may take half of the storage. */
const maxGitFileBytes = (maxBytes: number) => maxBytes / 2;

function namesIn(folder: string) {
  try {
    return listFolder(folder);
  } catch (error) {
    if (isAbsence(error) || isRefusal(error)) return [];
    throw error;
  }
}

/** All the disk work of checkpoints. It is synchronous, and runs in worker threads. */
export class Jobs {
  readonly #objects: ObjectStore;
  readonly #home: string;
  #scanner?: Scanner;
  #pruning?: Pruning;

  constructor({ folder, home }: JobPlaces) {
    this.#home = home;
    this.#objects = new ObjectStore(folder);
  }

  #recording(root: string, maxBytes: number, objects: ObjectWriter = this.#objects) {
    return { objects, root, maxGitFileBytes: maxGitFileBytes(maxBytes) };
  }

  /** A worker scans only one root. */
  #scannerOf(root: string) {
    return (this.#scanner ??= new Scanner(this.#objects, root, this.#home));
  }

  /** The bytes stored since the last time that this was asked. */
  takeBytesWritten() {
    const bytes = this.#objects.bytesWritten;
    this.#objects.bytesWritten = 0;
    return bytes;
  }

  scanBefore(root: string, maxBytes: number) {
    try {
      return this.#scannerOf(root).scan(this.#recording(root, maxBytes), maxBytes);
    } catch (error) {
      if (error instanceof ProjectTooLarge) return 'too_large';
      throw error;
    }
  }

  scanAfter(root: string, maxBytes: number, pathsBefore: string[]) {
    return this.#scannerOf(root).scan(this.#recording(root, maxBytes), maxBytes, pathsBefore);
  }

  record(root: string, maxBytes: number, paths: string[]) {
    return recordPaths(this.#recording(root, maxBytes), paths);
  }

  files(parts: StoredCall[]) {
    const history = new CallHistory(this.#objects);
    // Remove duplicates, since two worktrees share a git folder.
    return [...new Map(parts.flatMap((part) => history.filesOf(part)).map((file) => [file.path, file])).values()];
  }

  diff(parts: StoredCall[], path: string) {
    const history = new CallHistory(this.#objects);
    for (const { root, before, after } of parts) {
      const [from, to] = [before, after].map((tree) => (tree ? history.trees.find(tree, path) : undefined));
      if (after && (from ?? to)) return history.diff(root, path, from, to);
    }
    return undefined;
  }

  #plan({ calls, around, present, path: only, now, maxBytes }: UndoOrder, objects: ObjectWriter) {
    const history = new CallHistory(this.#objects);
    const own = history.periodsOf(calls, { trees: present, now, maxGitFileBytes: maxGitFileBytes(maxBytes) });
    const concurrent = around.filter(({ startedAt, endedAt }) =>
      own.some(({ start, end }) => startedAt < end && start < (endedAt ?? now)),
    );
    const histories = attribute(
      own,
      concurrent.map((call) => history.periodAround(call)),
    );
    if (only) for (const path of histories.keys()) if (!isWithin(path, only)) histories.delete(path);
    const { steps, cannotUndo } = planUndo(histories, {
      list: namesIn,
      read: (root, path) => {
        const entry = recordPath(this.#recording(root, maxBytes, objects), path);
        return { entry, state: history.stateOf(root, path, entry, true) };
      },
    });
    const unrecorded = [...new Set(calls.flatMap((call) => history.writesInGenerated(call)))]
      .filter((path) => !histories.has(path) && isWithin(path, only ?? path))
      .map((what) => ({ kind: 'generated' as const, what }));
    return { steps, cannotUndo: [...cannotUndo, ...unrecorded] };
  }

  preview(order: UndoOrder) {
    const { steps, cannotUndo } = this.#plan(order, HASH_ONLY);
    return { files: shownFiles(steps), cannotUndo };
  }

  /** What the undo would do to one file. */
  previewDiff(order: UndoOrder) {
    const step = this.#plan(order, this.#objects).steps.find(({ path }) => path === order.path);
    return step && new CallHistory(this.#objects).diff(step.root, step.path, step.current, step.target);
  }

  /** Plans an undo and stores what it will replace, as one checkpoint for each root. It changes nothing in the project. */
  prepareUndo(order: UndoOrder, overwrite: string[], keep: string[]) {
    const { steps, cannotUndo } = this.#plan(order, this.#objects);
    const chosen = chosenSteps(steps, new Set(overwrite), new Set(keep));
    const checkpoints = Array.from(
      Map.groupBy(chosen, ({ root }) => root),
      ([root, own]) => ({
        root,
        ...recordEntries(this.#objects, new Map(own.map(({ path, current }) => [path, current]))),
      }),
    );
    const isChosen = new Set(chosen);
    const kept = shownFiles(steps.filter((step) => !isChosen.has(step)));
    return { restorations: chosen, checkpoints, files: shownFiles(chosen), kept, cannotUndo };
  }

  restore(restorations: Restoration[], maxBytes: number) {
    return restore(restorations, new TreeReader(this.#objects), maxGitFileBytes(maxBytes));
  }

  mark(order: PruneOrder) {
    return (this.#pruning = new Pruning(this.#objects, order)).mark();
  }

  sweep() {
    return this.#pruning?.sweep();
  }

  stop() {
    this.#scanner?.save();
  }
}
