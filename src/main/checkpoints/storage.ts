import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LocalizedError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { expireCalls, treesOfCalls } from '../store/checkpointed-calls.ts';
import type { Store } from '../store/database.ts';
import { IDLE_MS, JobThread } from './job-thread.ts';
import { EMPTY_TREE } from './objects.ts';
import type { Recorded } from './record.ts';

export interface Limits {
  checkpointDays: number;
  checkpointMegabytes: number;
}

export interface StorageOptions {
  /** The data folder. */
  folder: string;
  /** The user's home folder. A repository there is no project's. */
  home: string;
  store: Store;
  now: () => number;
  limits: () => Limits;
}

interface Project {
  thread: JobThread;
  last?: Recorded;
  usedAt?: number;
  /** When it was last found not to fit, and under which limit. */
  tooLarge?: { at: number; maxBytes: number };
}

/** Some disks round a file's time down to two seconds. */
const CLOCK_MARGIN_MS = 2000;
const RETRY_TOO_LARGE_MS = 10 * MINUTE;
/** How long a checkpoint is kept before a call is stored with it. */
const UNCLAIMED_MS = 2 * MINUTE;

const nothingAt = (paths: string[]): Recorded => ({ tree: EMPTY_TREE, paths, tooLarge: [] });

/**
 * Writes checkpoints and holds them to their limits. Each project is scanned in its own thread and edits have another,
 * so that a long scan delays neither an edit nor another project.
 */
export class CheckpointStorage {
  /** For previews, diffs and undos. */
  readonly reader: JobThread;
  readonly #options: StorageOptions;
  readonly #folder: string;
  readonly #edits: JobThread;
  readonly #pruner: JobThread;
  readonly #projects = new Map<string, Project>();
  readonly #inFlight = new Set<Promise<unknown>>();
  readonly #unclaimed = new Map<string, number>();
  readonly #timers: NodeJS.Timeout[];
  #lastPruning: Promise<unknown> = Promise.resolve();
  #bytesSincePruning = 0;
  #isClosed = false;

  constructor(options: StorageOptions) {
    this.#options = options;
    this.#folder = join(options.folder, 'checkpoints.git');
    this.reader = this.#newThread();
    this.#edits = this.#newThread();
    this.#pruner = this.#newThread();
    const prune = () => this.#pruneInBackground();
    this.#timers = [setTimeout(prune, 5 * MINUTE).unref(), setInterval(prune, HOUR).unref()];
  }

  get maxBytes() {
    return this.#options.limits().checkpointMegabytes * 2 ** 20;
  }

  hasBegun(root: string) {
    return this.#projects.has(root);
  }

  lastScanOf(root: string) {
    return this.#projects.get(root)?.last;
  }

  /** A pruning waits for `work`, so that it sees the rows and trees that `work` adds. */
  async writing<T>(work: () => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new LocalizedError(msg('undo.quitting'));
    const result = work();
    this.#inFlight.add(result);
    return result.finally(() => this.#inFlight.delete(result));
  }

  /** Like `writing`, but first waits for any pruning, which could otherwise delete the checkpoints that `work` reads. */
  async betweenPrunings<T>(work: () => Promise<T>): Promise<T> {
    for (let awaited; awaited !== this.#lastPruning;) await (awaited = this.#lastPruning);
    return this.writing(work);
  }

  scanBefore(root: string): Promise<Recorded | 'too_large'> {
    return this.writing(async () => {
      if (!existsSync(root)) return nothingAt([root]);
      const { maxBytes } = this;
      const project = this.#projectAt(root);
      const { tooLarge } = project;
      if (tooLarge?.maxBytes === maxBytes && Date.now() - tooLarge.at < RETRY_TOO_LARGE_MS) return 'too_large';
      const recorded = await project.thread.run('scanBefore', root, maxBytes);
      if (recorded !== 'too_large') return (project.last = this.#hold(recorded));
      project.tooLarge = { at: Date.now(), maxBytes };
      return recorded;
    });
  }

  scanAfter(root: string, pathsBefore: string[]): Promise<Recorded> {
    return this.writing(async () => {
      if (!pathsBefore.some(existsSync)) return nothingAt(pathsBefore);
      const project = this.#projectAt(root);
      return (project.last = this.#hold(await project.thread.run('scanAfter', root, this.maxBytes, pathsBefore)));
    });
  }

  record(root: string, paths: string[]): Promise<Recorded> {
    return this.writing(async () =>
      existsSync(root) ? this.#hold(await this.#edits.run('record', root, this.maxBytes, paths)) : nothingAt(paths),
    );
  }

  /** Call it once a stored call refers to the tree. */
  claim(tree: string) {
    this.#unclaimed.delete(tree);
  }

  /** Drops the oldest checkpoints that are past a limit, and returns the bytes that remain. */
  prune(): Promise<number> {
    this.#bytesSincePruning = 0;
    const pruning = this.#lastPruning.then(() => this.#pruneNow());
    this.#lastPruning = pruning.catch(() => {});
    return pruning;
  }

  async close() {
    this.#isClosed = true;
    this.#timers.forEach(clearTimeout);
    const threads = [
      this.reader,
      this.#edits,
      this.#pruner,
      ...Array.from(this.#projects.values(), ({ thread }) => thread),
    ];
    await Promise.all(threads.map((thread) => thread.stop()));
    await Promise.allSettled([...this.#inFlight, this.#lastPruning]);
  }

  #projectAt(root: string): Project {
    const project = this.#projects.get(root) ?? { thread: this.#newThread() };
    project.usedAt = Date.now();
    this.#projects.set(root, project);
    return project;
  }

  #hold(recorded: Recorded) {
    this.#unclaimed.set(recorded.tree, Date.now());
    return recorded;
  }

  #newThread() {
    return new JobThread({ folder: this.#folder, home: this.#options.home }, (bytes) => {
      this.#bytesSincePruning += bytes;
      if (!this.#isClosed && this.#bytesSincePruning > this.maxBytes / 10) this.#pruneInBackground();
    });
  }

  #pruneInBackground() {
    this.prune().catch((error: unknown) => this.#isClosed || console.error(error));
  }

  async #pruneNow(): Promise<number> {
    const { store, now, limits } = this.#options;
    const cutoff = Date.now() - CLOCK_MARGIN_MS;
    await Promise.allSettled(this.#inFlight);
    if (this.#isClosed || !existsSync(this.#folder)) return 0;

    for (const [tree, at] of this.#unclaimed) if (Date.now() - at > UNCLAIMED_MS) this.#unclaimed.delete(tree);
    // A thread holds its last scan in memory until it has been idle for long enough to end.
    const scans = [...this.#projects.values()].flatMap(({ last, usedAt = 0 }) =>
      last && Date.now() - usedAt < 2 * IDLE_MS ? [last.tree] : [],
    );
    const maxAgeMs = limits().checkpointDays * DAY;
    const oldest = now() - maxAgeMs;
    try {
      const expired = await this.#pruner.run('mark', {
        inUse: [...scans, ...this.#unclaimed.keys()],
        calls: treesOfCalls(store).map(({ id, startedAt, before, after }) => ({
          id,
          trees: [before, after].filter((tree) => tree !== null),
          isTooOld: startedAt < oldest,
        })),
        maxBytes: this.maxBytes,
        oldestScan: Date.now() - maxAgeMs,
        cutoff,
      });
      if (this.#isClosed) return 0;
      if (expired !== undefined) expireCalls(store, expired);
      return (await this.#pruner.run('sweep')) ?? 0;
    } finally {
      await this.#pruner.stop();
    }
  }
}
