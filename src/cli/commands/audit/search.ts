import type { Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import type { AuditEntry, AuditPage } from '../../../shared/audit.ts';
import { clipped } from '../../../shared/visible.ts';
import { board } from '../../board.ts';
import { print, printTable } from '../../output.ts';
import { filterOf, withFilters, type FilterOptions } from './filters.ts';

const LONGEST_SHOWN = 200;
const WOULD = { Allowed: 'Would allow', AskUser: 'Would ask', Denied: 'Would deny' } as const;

interface Options extends FilterOptions {
  limit: string;
  before?: string;
  json?: boolean;
}

function rowOf({
  kind,
  timestamp,
  callerName,
  result,
  reason,
  resource,
  explanation,
  edits,
  left,
  confinement,
}: AuditEntry): string[] {
  const what =
    kind === 'change' ? (edits?.map(({ text }) => text).join('. ') ?? `${explanation} (${resource})`) : resource;
  return [
    // Swedish dates are ISO dates, in local time.
    new Date(timestamp).toLocaleString('sv'),
    kind === 'change' ? 'Changed' : left?.stance === 'watch' ? WOULD[left.result] : left ? 'Passed on' : result,
    confinement?.isConfined && reason !== 'confined' ? `${reason}, confined` : (reason ?? ''),
    callerName,
    clipped(what, LONGEST_SHOWN),
  ];
}

function printPage({ entries, next }: AuditPage) {
  if (entries.length === 0)
    return console.log('No entries match. Widen the filters, or add --kind all for changes too.');
  printTable(['TIME', 'RESULT', 'REASON', 'CALLER', 'WHAT'], entries.map(rowOf));
  if (next !== undefined) console.error(`For older entries add --before ${next}.`);
}

export function addSearchCommand(audit: Command) {
  withFilters(audit.command('search', { isDefault: true }).description('List entries, newest first (the default)'))
    .option('-n, --limit <count>', 'how many to list', '30')
    .option('--before <id>', 'continue after an earlier page')
    .option('--json', 'print JSON, with each trace')
    .action(async (words: string[], options: Options) => {
      const { limit, before } = options;
      const query = { ...filterOf(words, options), limit, before };
      print(options, await board(API.audit.list, { query }), printPage);
    });
}
