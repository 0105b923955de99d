import { InvalidArgumentError, Option, type Command } from 'commander';
import { AuditFilter } from '../../../shared/audit.ts';
import { Reason } from '../../../shared/decision.ts';
import { PermissionType } from '../../../shared/permission.ts';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';

const UNIT_MS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** Parses a duration before now, or a date or time, which is local unless it names a time zone. */
function momentOf(text: string): number {
  const [, count, unit] = /^(\d{1,4})([mhdw])$/.exec(text) ?? [];
  if (unit) return Date.now() - Number(count) * (UNIT_MS[unit] ?? NaN);
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d\S*))?$/.exec(text) ?? [];
  // `Date` would accept February 30 as a day in March.
  const isDay = day !== undefined && (new Date(day).toJSON() as string | null)?.startsWith(day);
  return isDay ? Date.parse(`${day}T${time}`) : NaN;
}

function parseTime(text: string): string {
  const moment = momentOf(text);
  if (Number.isNaN(moment)) throw new InvalidArgumentError('Write it as 30m, 12h, 7d, 2026-03-01 or 2026-03-01T14:30.');
  return new Date(moment).toISOString();
}

/** Takes a choice in any letter case. */
const choice = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices).argParser((text) => {
    const chosen = choices.find((each) => each.toLowerCase() === text.toLowerCase());
    if (!chosen) throw new InvalidArgumentError(`Choose one of ${choices.join(', ')}.`);
    return chosen;
  });

export interface FilterOptions extends Pick<
  AuditFilter,
  'agent' | 'project' | 'session' | 'type' | 'result' | 'reason' | 'kind'
> {
  since?: string;
  until?: string;
  rule?: string;
  sensitive?: boolean;
}

export const withFilters = (command: Command) =>
  command
    .argument('[words...]', 'text that an entry must contain; put -- before a word that begins with a dash')
    .option('--since <time>', 'from this time on: 30m, 12h, 7d, 2026-03-01 or 2026-03-01T14:30', parseTime)
    .option('--until <time>', 'before this time', parseTime)
    .option('--agent <name>', "an agent's name or id")
    .option('--project <name>', "a project's name or id")
    .option('--session <id>', 'an id from "assent sessions"')
    .addOption(choice('--type <type>', 'the type of request', PermissionType.options))
    .addOption(choice('--result <result>', 'the result', AuditFilter.shape.result.unwrap().options))
    .addOption(choice('--reason <reason>', 'the reason', Reason.options))
    .addOption(choice('--kind <kind>', 'left out, decisions and refusals', AuditFilter.shape.kind.unwrap().options))
    .option('--rule <id>', 'only what this rule decided')
    .option('--sensitive', 'only sensitive actions');

export function filterOf(words: string[], options: FilterOptions): AuditFilter {
  const { since, until, rule, sensitive, agent, project, session, type, result, reason, kind } = options;
  const named = { agent, project, session, type, result, reason, kind, ruleId: rule };
  return { ...named, q: words.join(' '), from: since, to: until, sensitive: sensitive ? 'true' : undefined };
}
