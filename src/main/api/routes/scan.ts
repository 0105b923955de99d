import { API } from '../../../shared/api/index.ts';
import { localizedOf } from '../../../shared/errors.ts';
import type { LiveEvents } from '../../../shared/events.ts';
import type { ScanLine } from '../../../shared/scan.ts';
import type { FactSource } from '../../access/machines.ts';
import type { Changes } from '../../audit/changes.ts';
import { acceptProposals } from '../../scan/proposals.ts';
import type { HistoryScan } from '../../scan/scan.ts';
import { route } from '../route.ts';

/** A reply with one JSON value on each line. `work` is told when the reader has gone. */
function jsonLines(work: (send: (line: ScanLine) => void, signal: AbortSignal) => Promise<ScanLine>): Response {
  const reading = new AbortController();
  const body = new ReadableStream<Uint8Array>({
    async start(stream) {
      function send(line: ScanLine) {
        if (!reading.signal.aborted) stream.enqueue(Buffer.from(`${JSON.stringify(line)}\n`));
      }
      send(await work(send, reading.signal).catch((error: unknown) => ({ failure: localizedOf(error) })));
      if (!reading.signal.aborted) stream.close();
    },
    cancel: () => reading.abort(),
  });
  return new Response(body, { headers: { 'content-type': 'application/x-ndjson' } });
}

// The log says who had the transcripts read, and nothing of what was in them.
export const scanRoutes = (source: FactSource, scan: HistoryScan, changes: Changes, events: LiveEvents) => [
  route(API.scan.run, {
    handle({ actor: { userId }, companyId, body, request: { signal }, asChange }) {
      changes.commit(() => undefined, asChange([]));
      const onProgress = () => events.publish({ topic: 'scan', companyId });
      return scan.run({ companyId, userId, request: body, signal, onProgress });
    },
  }),
  route(API.scan.stream, {
    handle({ actor: { userId }, companyId, body, asChange }) {
      changes.commit(() => undefined, asChange([]));
      return jsonLines(async (send, signal) => ({
        report: await scan.run({
          companyId,
          userId,
          request: body,
          signal,
          onProgress: (progress) => send({ progress }),
        }),
      }));
    },
  }),
  route(API.scan.progress, { handle: () => ({ progress: scan.progress }) }),
  route(API.scan.accept, {
    changes: ['projects', 'rules'],
    handle: ({ companyId, body }) => acceptProposals(source, companyId, body),
  }),
];
