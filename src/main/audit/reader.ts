import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { Store } from '../store/database.ts';
import { workerBeside } from '../store/workers.ts';
import { saveSegment } from './index/stored-segments.ts';
import type { BuiltSegment } from './index/segment.ts';
import type { Job, JobArguments, JobName, JobResult, WorkerMessage } from './jobs.ts';

const IDLE_MS = 5 * 60_000;

/** Reads the log in a thread of its own, which starts on first use and ends when idle. */
export class AuditReader {
  readonly #store: Store;
  #worker?: Worker;
  #idle?: NodeJS.Timeout;
  #lastJob: Promise<unknown> = Promise.resolve();
  #generation = 0;
  #isClosed = false;

  constructor(store: Store) {
    this.#store = store;
  }

  /** One at a time, so that each job finds the segments that the one before it built. */
  run<Name extends JobName>(name: Name, ...args: JobArguments<Name>): Promise<JobResult<Name>> {
    const result = this.#lastJob.then(() => this.#runNow({ name, args, generation: this.#generation }));
    this.#lastJob = result.catch(() => {});
    return result as Promise<JobResult<Name>>;
  }

  /** Call it on removing entries, so that no index that was built with them is used or stored. */
  noteRemoval() {
    this.#generation++;
  }

  async close() {
    this.#isClosed = true;
    await this.#lastJob;
    await this.#stop();
  }

  #start(): Worker {
    const worker = new Worker(workerBeside(import.meta.url, 'audit-worker'), {
      workerData: this.#store.db.name,
      env: {},
    });
    // The current job reports the failure, and the next one starts a new worker.
    return worker.on('error', () => this.#worker === worker && (this.#worker = undefined));
  }

  /** Lets the worker close its connection, since SQLite removes the write-ahead log only when all are closed. */
  async #stop() {
    clearTimeout(this.#idle);
    const worker = this.#worker;
    this.#worker = undefined;
    if (!worker) return;
    worker.ref();
    worker.postMessage('stop');
    await new Promise((exited) => worker.once('exit', exited));
  }

  #save(segment: BuiltSegment) {
    try {
      saveSegment(this.#store, segment);
    } catch (error) {
      // The log must stay readable on a full disk.
      console.error(error);
    }
  }

  async #runNow(job: Job): Promise<unknown> {
    if (this.#isClosed) throw new AssentError('unavailable', msg('error.quitting'));
    // The worker opens the database by its path, where another file may now be.
    this.#store.assertInPlace();
    clearTimeout(this.#idle);
    const worker = (this.#worker ??= this.#start());
    worker.ref();
    worker.postMessage(job);
    try {
      for await (const [message] of on(worker, 'message', { close: ['exit'] }) as AsyncIterable<[WorkerMessage]>) {
        if ('result' in message) return message.result;
        if ('error' in message)
          throw new AssentError('internal', msg('error.auditUnreadable', { cause: message.error }));
        if (job.generation === this.#generation) this.#save(message.segment);
      }
      throw new AssentError('internal', msg('error.auditReaderStopped'));
    } finally {
      worker.unref();
      this.#idle = setTimeout(() => void this.#stop(), IDLE_MS).unref();
    }
  }
}
