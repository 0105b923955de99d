import { parentPort, workerData } from 'node:worker_threads';
import { localizedOf } from '../../shared/errors.ts';
import { Jobs, type JobPlaces } from './jobs.ts';
import type { JobReply, JobRequest } from './job-thread.ts';

const jobs = new Jobs(workerData as JobPlaces);
const post = (reply: JobReply) => parentPort?.postMessage(reply);

parentPort?.on('message', ({ name, args }: JobRequest) => {
  try {
    const result = (jobs[name] as (...args: unknown[]) => unknown).apply(jobs, args);
    post({ result, bytesWritten: jobs.takeBytesWritten() });
  } catch (error) {
    post({ error: localizedOf(error), bytesWritten: jobs.takeBytesWritten() });
  }
  if (name === 'stop') parentPort?.close();
});
