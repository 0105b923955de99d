import { parentPort } from 'node:worker_threads';
import { localMachine } from '../machine.ts';
import type { ScanReply, ScanRequest } from './scanner.ts';
import { Scans } from './scans.ts';

const scans = new Scans(localMachine('/').disk);
const post = (reply: ScanReply) => parentPort?.postMessage(reply);

parentPort?.on('message', ({ id, queries }: ScanRequest) => {
  Promise.all(queries.map(async (query) => ('pattern' in query ? scans.meets(query) : scans.scan(query)))).then(
    (results) => post({ id, results }),
    () => post({ id }),
  );
});
