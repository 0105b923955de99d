import { parentPort, workerData } from 'node:worker_threads';
import { Jobs } from './jobs.ts';
import type { JobReply, JobRequest } from './job-thread.ts';

const jobs = new Jobs(workerData as string);
const post = (reply: JobReply) => parentPort?.postMessage(reply);

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message} ${describe(error.cause)}` : error.message;
}

parentPort?.on('message', ({ name, args }: JobRequest) => {
  try {
    const result = (jobs[name] as (...args: unknown[]) => unknown).apply(jobs, args);
    post({ result, bytesWritten: jobs.takeBytesWritten() });
  } catch (error) {
    post({ error: describe(error), bytesWritten: jobs.takeBytesWritten() });
  }
  if (name === 'stop') parentPort?.close();
});
