import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { z } from 'zod';
import type { Opinion } from '../../../shared/decision.ts';
import { localizedOf, verbatim } from '../../../shared/errors.ts';
import { msg, type Message, labelled } from '../../../shared/messages/index.ts';
import { Result } from '../../../shared/permission.ts';
import { workerBeside } from '../../store/workers.ts';
import { SCRIPT_DEADLINE_MS, type ScriptJob, type ScriptReply } from './script-job.ts';

type Outcome = { verdicts: unknown[] } | { error: Message };

const LONGEST_ERROR = 500;

/** How the worker reports a returned value that is not a string. */
const OtherValue = z.object({ type: z.string().max(LONGEST_ERROR) });

const failure = (why: Message): Opinion => ({
  source: 'script',
  result: 'Denied',
  id: 'failed',
  ...labelled(msg('decision.scriptFailed', { why })),
});

function opinionOf(verdict: unknown): Opinion | undefined {
  if (verdict === null) return undefined;
  const { data: result } = Result.safeParse(verdict);
  if (result) return { source: 'script', result };
  const { data: other } = OtherValue.safeParse(verdict);
  const value = other ? msg('decision.scriptValueOfType', other) : JSON.stringify(verdict).slice(0, LONGEST_ERROR);
  return failure(msg('decision.scriptReturned', { value }));
}

/** Runs the user's script in QuickJS, in a thread that is killed at the deadline. The thread starts on first use. */
export class ScriptRunner {
  #worker?: Worker;
  #lastJob: Promise<unknown> = Promise.resolve();

  /** An opinion, or none, for each request. Any failure denies them all. */
  async opinions(job: ScriptJob): Promise<(Opinion | undefined)[]> {
    const reply = await this.run(job);
    return job.requests.map((_, index) => ('error' in reply ? failure(reply.error) : opinionOf(reply.verdicts[index])));
  }

  /** One at a time, so that each job has the whole deadline. */
  run(job: ScriptJob): Promise<Outcome> {
    const reply = this.#lastJob.then(() => this.#runNow(job));
    this.#lastJob = reply;
    return reply;
  }

  close() {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #runNow(job: ScriptJob): Promise<Outcome> {
    try {
      if (!this.#worker) {
        this.#worker = new Worker(workerBeside(import.meta.url, 'script-worker'), { env: {} });
        await once(this.#worker, 'message');
        this.#worker.on('error', () => this.close()).unref();
      }
      this.#worker.postMessage(job);
      const [reply] = (await once(this.#worker, 'message', { signal: AbortSignal.timeout(SCRIPT_DEADLINE_MS) })) as [
        ScriptReply,
      ];
      if ('lacksDecide' in reply) return { error: msg('decision.scriptLacksDecide') };
      // A script that ran out of memory leaves the heap at its cap.
      if ('error' in reply && /memory|^null$/.test(reply.error)) {
        this.close();
        return { error: msg('decision.scriptMemory') };
      }
      return 'error' in reply ? { error: verbatim(reply.error.slice(0, LONGEST_ERROR)) } : reply;
    } catch (error) {
      this.close();
      const timedOut = error instanceof Error && error.name === 'AbortError';
      return { error: timedOut ? msg('decision.scriptTimeout', { limit: SCRIPT_DEADLINE_MS }) : localizedOf(error) };
    }
  }
}
