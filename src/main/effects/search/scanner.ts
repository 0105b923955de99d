import { Worker } from 'node:worker_threads';
import type { PathPattern } from '../../../shared/effect.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Match } from '../../chain/matching.ts';
import { workerBeside } from '../../store/workers.ts';
import { emptyScan, type ScanQuery, type ScanResult, type SearchQuery } from './search.ts';

export type PatternQuery = SearchQuery & { pattern: PathPattern };

export interface ScanRequest {
  id: number;
  queries: (ScanQuery | PatternQuery)[];
}

export interface ScanReply {
  id: number;
  /** Absent if the disk could not be read. */
  results?: unknown[];
}

const IDLE_MS = 15 * MINUTE;
/** Longer than the thread's own time limits, so it expires only if the thread is stuck. */
const STUCK_MS = 30_000;

/** Looks through folders in a worker thread, which starts on first use and ends when idle. */
export class Scanner {
  readonly #waiting = new Map<number, (results?: unknown[]) => void>();
  #worker?: Worker;
  #idle?: NodeJS.Timeout;
  #lastId = 0;

  async scan(queries: ScanQuery[]): Promise<ScanResult[]> {
    return ((await this.#run(queries)) as ScanResult[] | undefined) ?? queries.map(() => emptyScan(false));
  }

  async meets(queries: PatternQuery[]): Promise<Match[]> {
    return ((await this.#run(queries)) as Match[] | undefined) ?? queries.map(() => 'maybe');
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    for (const settle of this.#waiting.values()) settle();
    clearTimeout(this.#idle);
    await worker?.terminate();
  }

  #run(queries: ScanRequest['queries']): Promise<unknown[] | undefined> {
    clearTimeout(this.#idle);
    const worker = (this.#worker ??= this.#start());
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      const limit = setTimeout(() => void this.close(), STUCK_MS);
      this.#waiting.set(id, (results) => {
        clearTimeout(limit);
        this.#waiting.delete(id);
        if (this.#waiting.size === 0) this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref();
        resolve(results);
      });
      worker.postMessage({ id, queries } satisfies ScanRequest);
    });
  }

  #start(): Worker {
    const worker = new Worker(workerBeside(import.meta.url, 'search-worker'), { env: {} });
    worker.on('message', ({ id, results }: ScanReply) => this.#waiting.get(id)?.(results));
    worker.on('error', console.error).on('exit', () => this.#worker === worker && void this.close());
    worker.unref();
    return worker;
  }
}
