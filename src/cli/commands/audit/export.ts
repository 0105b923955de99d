import { existsSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import { streamToWholeFile } from '../../../main/store/whole-file.ts';
import { callTo } from '../../../shared/api/call.ts';
import { API } from '../../../shared/api/index.ts';
import { ExportFormat } from '../../../shared/audit.ts';
import { replyOf } from '../../../shared/reply.ts';
import { streamFromBoard } from '../../board.ts';
import { filterOf, withFilters, type FilterOptions } from './filters.ts';

interface Options extends FilterOptions {
  format?: ExportFormat;
  output?: string;
  force?: boolean;
}

type Chunks = AsyncIterable<Uint8Array>;

async function* showingProgress(chunks: Chunks): Chunks {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (process.stderr.isTTY) process.stderr.write(`\r${(bytes / 1e6).toFixed(1)} MB\r`);
    yield chunk;
  }
}

async function saveWhole(chunks: Chunks, path: string) {
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt);
  try {
    await streamToWholeFile(path, showingProgress(chunks), interruption.signal);
  } finally {
    process.off('SIGINT', interrupt);
  }
  console.error(`Saved ${path}`);
}

/** Ignores a closed pipe, as when the output goes to `head`. */
const writeToStdout = (chunks: Chunks) =>
  pipeline(chunks, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

export function addExportCommand(audit: Command) {
  withFilters(audit.command('export').description('Write every matching entry as JSON Lines or CSV'))
    .addOption(
      new Option('--format <format>', 'left out, csv for a .csv file and jsonl otherwise').choices(
        ExportFormat.options,
      ),
    )
    .option('-o, --output <file>', 'where to save it; left out, standard output')
    .option('--force', 'replace the file if it exists')
    .action(async (words: string[], options: Options) => {
      const { output, force, format = /\.csv$/i.test(output ?? '') ? 'csv' : 'jsonl' } = options;
      if (output && !force && existsSync(output)) throw new Error(`${output} exists. Add --force to replace it.`);
      const call = callTo(API.audit.export, { query: { ...filterOf(words, options), format } });
      await streamFromBoard(call, async (reply) => {
        if (!reply.ok || !reply.body) return replyOf<void>(reply);
        await (output ? saveWhole(reply.body, output) : writeToStdout(reply.body));
      });
    });
}
