import { after, leadOf, type Argument } from '../argument.ts';
import { mayBeFlag } from '../run-effect.ts';
import type { Role, Traits } from './traits.ts';

/** How a program reads its flags. Lists are separated by spaces, and one flag's spellings by `|`. */
export interface FlagSyntax {
  /** Harmless flags without a value. A long one may still have `=value`. */
  switches?: string;
  /** Harmless flags with a value. */
  options?: string;
  /** Short flags whose value, if any, is written onto them, as in `-U3`. */
  attached?: string;
  /** Flags whose value has a role. */
  flags?: Record<string, Role>;
  /** Flags without a value that change what the program is. Later entries win. */
  with?: Record<string, Traits>;
  /** Flags are whole words after one dash, as in Go. */
  singleDash?: boolean;
  /** Its arguments are not flags and operands; `refine` reads them. */
  ownSyntax?: boolean;
  /** Flags end at the first operand. */
  flagsFirst?: boolean;
  subcommands?: object;
}

interface Definition {
  spellings: string[];
  takes: 'nothing' | 'value' | 'attached';
  role?: Role;
  traits?: Traits;
}

export interface Flag extends Partial<Definition> {
  spellings: string[];
  value?: Argument;
  isUnknown?: boolean;
  /** The arguments that it was read from. */
  source: Argument[];
}

export interface Parsed {
  flags: Flag[];
  operands: Argument[];
  /** The operands that came after `--`. */
  afterDashes: Argument[];
  /** A computed word stands where a flag could. */
  computedFlag: boolean;
}

const tables = new WeakMap<FlagSyntax, Map<string, Definition>>();

function tableOf(spec: FlagSyntax): Map<string, Definition> {
  let table = tables.get(spec);
  if (table) return table;
  tables.set(spec, (table = new Map<string, Definition>()));
  const define = (list: string | undefined, definition: Partial<Definition>) => {
    for (const flag of list?.trim().split(/\s+/) ?? []) {
      const spellings = flag.split('|');
      for (const spelling of spellings)
        table.set(spelling, { takes: 'nothing', ...table.get(spelling), spellings, ...definition });
    }
  };
  define(spec.switches, {});
  define(spec.options, { takes: 'value', role: 'text' });
  define(spec.attached, { takes: 'attached' });
  for (const [list, role] of Object.entries(spec.flags ?? {})) define(list, { takes: 'value', role });
  for (const [list, traits] of Object.entries(spec.with ?? {})) define(list, { traits });
  return table;
}

/** Most programs accept the beginning of a long flag. Of several matches, one with a role or traits is assumed. */
function abbreviated(name: string, table: Map<string, Definition>): Definition | undefined {
  const candidates = [...table]
    .filter(([spelling]) => name.length > 2 && spelling.startsWith(name))
    .map(([, definition]) => definition);
  return (
    candidates.find(({ traits, role }) => traits ?? (role && role !== 'text')) ??
    (candidates.length === 1 ? candidates[0] : undefined)
  );
}

/** Reads one word of flags, taking a value from `rest` if it needs one. */
function readFlags(word: Argument, rest: Argument[], spec: FlagSyntax): Flag[] {
  const table = tableOf(spec);
  const lead = leadOf(word);
  const flagOf = (name: string, definition: Definition | undefined, inline: Argument | undefined): Flag => {
    const next = !inline && definition?.takes === 'value' ? rest.shift() : undefined;
    return {
      spellings: [name],
      value: inline ?? next,
      isUnknown: !definition,
      source: next ? [word, next] : [word],
      ...definition,
    };
  };

  const [written = ''] = lead.split('=');
  if (lead.startsWith('--') || spec.singleDash || (written.length > 2 && table.has(written))) {
    const name = spec.singleDash && !table.has(written) ? written.replace(/^--/, '-') : written;
    const inline = lead.includes('=') ? after(word, written.length + 1) : undefined;
    const exact = table.get(name);
    const flag = flagOf(name, exact ?? (spec.singleDash ? undefined : abbreviated(name, table)), inline);
    return [{ ...flag, isUnknown: !exact && !/^--(help|version)$/.test(name) }];
  }
  if (/^-\d+$/.test(lead) && !table.has(lead)) return [{ spellings: [lead], source: [word] }];

  const flags: Flag[] = [];
  for (let at = 1; at < lead.length; at++) {
    const definition = table.get(`-${lead[at]}`);
    const takesRest = definition !== undefined && definition.takes !== 'nothing';
    flags.push(
      flagOf(`-${lead[at]}`, definition, takesRest && word.text.length > at + 1 ? after(word, at + 1) : undefined),
    );
    if (takesRest || flags.length > 40) break;
  }
  return flags;
}

export function parseFlags(args: Argument[], spec: FlagSyntax, { flagsFirst = spec.flagsFirst } = {}): Parsed {
  const parsed: Parsed = { flags: [], operands: [], afterDashes: [], computedFlag: false };
  if (spec.ownSyntax) return parsed;
  const stopsEarly = flagsFirst || spec.subcommands;
  const rest = [...args];
  for (let word = rest.shift(); word; word = rest.shift()) {
    if (word.text === '--') {
      parsed.afterDashes = rest;
      break;
    }
    parsed.computedFlag ||= mayBeFlag(word);
    if (/^-./.test(leadOf(word))) {
      const flags = readFlags(word, rest, spec);
      parsed.flags.push(...flags);
      parsed.computedFlag ||= flags.some(({ value }) => value?.computed?.splits);
    } else {
      parsed.operands.push(word);
      if (stopsEarly) break;
    }
  }
  for (const word of rest) parsed.operands.push(word);
  return parsed;
}
