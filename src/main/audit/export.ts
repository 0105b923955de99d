import type { ExportFormat, ExportProgress } from '../../shared/audit.ts';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { Query } from './index/terms.ts';
import type { AuditReader } from './reader.ts';

export interface RunningExport extends ExportProgress {
  cancel(): void;
}

interface ExportOptions {
  format: ExportFormat;
  name: string;
  /** The exports in progress, by name. A screen follows its export there, since the bytes may bypass it. */
  runningExports: Map<string, RunningExport>;
  /** Breaks the connection that carries the export, if one does. */
  hangUp?: () => void;
}

/** Newest first. A batch is read only when the last was consumed, so the work stops when the client disconnects. */
export async function exportStream(
  reader: AuditReader,
  query: Query,
  { format, name, runningExports, hangUp }: ExportOptions,
) {
  const progress = { written: 0, total: await reader.run('count', query) };
  const end = () => void runningExports.delete(name);
  let before: number | undefined;
  let running: RunningExport;

  return new ReadableStream<Uint8Array>({
    start(stream) {
      // Fail the stream, so that a partial export is not mistaken for a complete one.
      function cancel() {
        end();
        if (hangUp) hangUp();
        else stream.error(new AssentError('internal', msg('error.exportCancelled')));
      }
      runningExports.set(name, (running = { ...progress, cancel }));
    },
    async pull(stream) {
      try {
        const { text, count, next } = await reader.run('exportBatch', query, format, before);
        stream.enqueue(Buffer.from(text));
        running.written += count;
        before = next;
        if (next !== undefined) return;
        stream.close();
        end();
      } catch (error) {
        end();
        throw error;
      }
    },
    cancel: end,
  });
}
