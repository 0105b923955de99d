import { z } from 'zod';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { Result } from '../../../shared/permission.ts';
import { quoteWords } from '../../../shared/quoting.ts';
import { MOST_IMPORTED_RULES } from '../../../shared/rule-import.ts';
import { parseEntry } from '../../rules/files/document.ts';
import type { Importer } from '../../rules/files/importer.ts';
import { askingAboutText, strictestFirst, type Entry } from '../../rules/files/translation.ts';
import { callsIn, type Call } from './starlark.ts';

const RESULTS = { allow: 'Allowed', prompt: 'AskUser', forbidden: 'Denied', deny: 'Denied' } satisfies Record<
  string,
  Result
>;
const Decision = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['allow', 'prompt', 'forbidden', 'deny']));
const Unused = z.unknown().optional();

// The fields are in the order of each function's parameters.
const PrefixRule = z.strictObject({
  pattern: z.array(z.union([z.string(), z.array(z.string()).min(1)])).min(1),
  decision: Decision.nullish(),
  match: Unused,
  not_match: Unused,
  justification: Unused,
});
const NetworkRule = z.strictObject({
  host: z.string(),
  protocol: z.string(),
  decision: Decision,
  justification: Unused,
});

function argumentsOf<Schema extends z.ZodObject>({ positional, named, line }: Call, schema: Schema) {
  const names = Object.keys(schema.shape);
  const given = [...positional.map((value, index) => [names[index] ?? String(index + 1), value] as const), ...named];
  return parseEntry(schema, Object.fromEntries(given), line);
}

const tooMany = (line: number) => invalid(msg('rules.too_many', { line, limit: MOST_IMPORTED_RULES }));

/** A list inside a pattern holds alternatives, and each combination becomes a rule. */
function prefixEntries(call: Call): Entry[] {
  const { pattern, decision } = argumentsOf(call, PrefixRule);
  const choices = pattern.map((token) => [token].flat());
  if (choices.reduce((count, words) => count * words.length, 1) > MOST_IMPORTED_RULES) throw tooMany(call.line);
  const prefixes = choices.reduce<string[][]>(
    (all, words) => all.flatMap((head) => words.map((word) => [...head, word])),
    [[]],
  );
  return prefixes.map(quoteWords).map((resourcePrefix) => ({
    line: call.line,
    source: `${decision ?? 'allow'} ${resourcePrefix}`,
    result: RESULTS[decision ?? 'allow'],
    translations: [
      { scope: { permissionType: 'CommandLine', resourcePrefix }, otherwise: () => [askingAboutText(resourcePrefix)] },
    ],
  }));
}

function networkEntry(call: Call): Entry {
  const { host, protocol, decision } = argumentsOf(call, NetworkRule);
  const permissionType = 'NetworkAccess';
  const allowed = { permissionType, resourcePrefix: `=${host}`, access: 'read' } as const;
  return {
    line: call.line,
    source: `${decision} ${protocol} ${host}`,
    result: RESULTS[decision],
    translations: [
      decision === 'allow'
        ? { scope: allowed, note: 'narrower' }
        : { scope: { permissionType, resourcePrefix: host }, note: 'stricter' },
    ],
  };
}

function entriesOf(call: Call): Entry[] {
  const { name, line } = call;
  if (name === 'prefix_rule') return prefixEntries(call);
  if (name === 'network_rule') return [networkEntry(call)];
  if (name !== 'host_executable') throw invalid(msg('rules.starlark', { line, found: name }));
  return [{ line, source: name, result: 'Allowed', translations: [{ note: 'setting' }] }];
}

/** Codex takes the strictest rule that matches, wherever it stands in the file. */
export function codexEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  for (const call of callsIn(text)) {
    if (entries.push(...entriesOf(call)) > MOST_IMPORTED_RULES) throw tooMany(call.line);
  }
  return entries.sort(strictestFirst);
}

export const IMPORTER: Importer = {
  folder: /\/\.codex\/rules$/,
  text: {
    recognizes: (text) => /\b(prefix_rule|network_rule|host_executable)\s*\(/.test(text) || /^\s*#/.test(text),
    entries: codexEntries,
  },
};
