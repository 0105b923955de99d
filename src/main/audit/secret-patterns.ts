import { flatMap } from '../../shared/lists.ts';
import { ADDRESS_SECRETS } from './secrets/addresses.ts';
import { COMMAND_SECRETS } from './secrets/commands.ts';
import { NAMED_SECRETS } from './secrets/names.ts';
import { assignmentsTo, POWERSHELL_SECRETS, withPlainPunctuation } from './secrets/powershell.ts';
import { exactCase, VALUE, type PatternGroup } from './secrets/syntax.ts';
import { TOKEN_SECRETS } from './secrets/tokens.ts';

/** Raise it when the patterns find more. Entries and search indexes of an earlier version are then redacted again. */
export const REDACTION_VERSION = 3;

/** Start and end, within the text that was searched. */
export type Span = [start: number, end: number];

const GROUPS = [...NAMED_SECRETS, ...COMMAND_SECRETS, ...POWERSHELL_SECRETS, ...ADDRESS_SECRETS, ...TOKEN_SECRETS];

/** A variable, a substitution, a switch or a type, none of which reveals a secret. */
const PLACEHOLDER =
  /^(?:|\\?\$(?:env:)?\w+|\\?\$\{\w+\}|\$\(.*|`.*|\$?\{\{.*|\[redacted\].*|(?:process\.env|os\.environ|os\.getenv)\b.*|(?:true|false|null|none|nil|undefined|yes|no|string|str|include|same-origin|\?|%s|\d{1,3}),?)$/is;
const VARIABLE = /^\\?"?\\?\$\{?(?:env:)?(\w{1,100})/;
const MOST_VARIABLES = 20;
const IN_QUOTES = /^(\\?["'])(.*)\1$/s;

function valueSpan(text: string, [start, end]: Span): Span[] {
  const value = text.slice(start, end);
  const [, quote = '', inner = value] = IN_QUOTES.exec(value) ?? [];
  // The shell does not expand `'$ecret'`.
  const isLiteral = quote === "'" && inner.startsWith('$');
  return PLACEHOLDER.test(inner) && !isLiteral ? [] : [[start + quote.length, end - quote.length]];
}

/** Uses `exec`, since `matchAll` copies its pattern, which costs more than the search. */
function groupSpans(text: string, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match.indices?.[1]) spans.push(match.indices[1]);
  }
  return spans;
}

/** Where the text sets a variable that it later uses as a secret. */
function assignedSpans(text: string, values: Span[]): Span[] {
  const names = new Set(values.flatMap((span) => VARIABLE.exec(text.slice(...span))?.[1] ?? []));
  if (names.size === 0) return [];
  const anyName = [...names].slice(0, MOST_VARIABLES).join('|');
  const patterns = [exactCase(String.raw`\b(?:${anyName})=(${VALUE})`), assignmentsTo(anyName)];
  return patterns.flatMap((pattern) => groupSpans(text, pattern));
}

const groupsFor = (text: string, groups = GROUPS) => groups.filter(({ keywords }) => keywords.test(text));

function spansAsWritten(text: string, groups?: PatternGroup[]): Span[] {
  const values = flatMap(groupsFor(text, groups), ({ patterns }) =>
    flatMap(patterns, (pattern) => groupSpans(text, pattern)),
  );
  if (values.length === 0) return values;
  return [...values, ...assignedSpans(text, values)].flatMap((span) => valueSpan(text, span));
}

/** Where the text holds what looks like a credential, by its label or its format. The spans may overlap. */
export function secretSpans(text: string): Span[] {
  const plain = withPlainPunctuation(text);
  return plain === text ? spansAsWritten(text) : [text, plain].flatMap((each) => spansAsWritten(each));
}

/** The same test for many texts, which are searched for the keywords together. */
export function anyHoldsSecret(texts: readonly string[]): boolean {
  const joined = texts.join('\n');
  if (withPlainPunctuation(joined) !== joined) return texts.some((text) => secretSpans(text).length > 0);
  const groups = groupsFor(joined);
  return groups.length > 0 && texts.some((text) => spansAsWritten(text, groups).length > 0);
}
