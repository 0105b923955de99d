import { Worker } from 'node:worker_threads';
import { AssentError, LocalizedError } from '../../shared/errors.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import { MINUTE } from '../../shared/time.ts';
import { workerBeside } from '../store/workers.ts';
import type { JobPlaces, Jobs } from './jobs.ts';

export interface JobRequest {
  name: keyof Jobs;
  args: unknown[];
}

export interface JobReply {
  result?: unknown;
  error?: Message;
  bytesWritten: number;
}

export const IDLE_MS = 15 * MINUTE;
const STOP_WITHIN_MS = 3000;

/** Runs jobs in order in a worker thread, which starts on first use and ends when idle. */
export class JobThread {
  readonly #places: JobPlaces;
  readonly #onWritten: (bytes: number) => void;
  #running?: { worker: Worker; waiting: PromiseWithResolvers<unknown>[] };
  #idle?: NodeJS.Timeout;
  #stopped: Promise<unknown> = Promise.resolve();

  constructor(places: JobPlaces, onWritten: (bytes: number) => void) {
    this.#places = places;
    this.#onWritten = onWritten;
  }

  run<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>): Promise<ReturnType<Jobs[Name]>> {
    clearTimeout(this.#idle);
    const { worker, waiting } = (this.#running ??= this.#start());
    const reply = Promise.withResolvers<unknown>();
    waiting.push(reply);
    worker.ref();
    worker.postMessage({ name, args } satisfies JobRequest);
    return reply.promise as Promise<ReturnType<Jobs[Name]>>;
  }

  /** Terminates a job that does not finish soon, which is safe because a partial checkpoint is never used. */
  async stop() {
    const worker = this.#running?.worker;
    if (worker) {
      const limit = setTimeout(() => void worker.terminate(), STOP_WITHIN_MS);
      this.#stopped = Promise.allSettled([this.#stopped, this.run('stop')]).then(() => clearTimeout(limit));
      this.#running = undefined;
    }
    await this.#stopped;
  }

  #start() {
    const worker = new Worker(workerBeside(import.meta.url, 'checkpoint-worker'), {
      workerData: this.#places,
      env: {},
    });
    const waiting: PromiseWithResolvers<unknown>[] = [];
    const fail = (error: unknown) => {
      if (this.#running?.worker === worker) this.#running = undefined;
      for (const { reject } of waiting.splice(0)) reject(error);
    };
    worker.on('error', fail).on('exit', () => fail(new LocalizedError(msg('undo.cutOff'))));
    worker.on('message', ({ result, error, bytesWritten }: JobReply) => {
      const reply = waiting.shift();
      if (error === undefined) reply?.resolve(result);
      else reply?.reject(new AssentError('unavailable', msg('undo.failed', { reason: error })));
      this.#onWritten(bytesWritten);
      if (waiting.length > 0 || this.#running?.worker !== worker) return;
      worker.unref();
      this.#idle = setTimeout(() => void this.stop(), IDLE_MS).unref();
    });
    return { worker, waiting };
  }
}
