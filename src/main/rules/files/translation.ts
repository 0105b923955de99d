// What the importers of the clients share.
import type { Result } from '../../../shared/permission.ts';
import type { Project } from '../../../shared/project.ts';
import type { ImportNote } from '../../../shared/rule-import.ts';
import { RuleInput, type Scope } from '../../../shared/rule.ts';
import { redact } from '../../audit/redact.ts';
import type { Reading } from './reading.ts';

/** A rule that an entry of a client's file becomes, or the note on why it becomes none. */
export interface Translation {
  scope?: Scope;
  note?: ImportNote;
  /** The scope is much wider than the entry, so a deny comes in as an ask. */
  asks?: boolean;
  /** What to import instead, should the scope turn out not to be a valid rule. */
  otherwise?: () => Translation[];
}

export interface Entry {
  line: number;
  /** As the file has it. */
  source: string;
  result: Result;
  translations: Translation[];
  /** For a file that says by itself where each entry holds. */
  project?: Project;
}

export interface Target {
  /** The client's name, for the rules' descriptions. */
  title: string;
  agentId?: string;
  project?: Project;
  /** Throws for a rule that could never match. */
  check: (rule: RuleInput) => void;
}

const DESCRIPTION_LENGTH = 500;

export const withWildcards = (scope: Scope): Scope =>
  scope.resourcePrefix.includes('*') ? { ...scope, wildcards: true } : scope;

export const asking = (scope: Scope): Translation => ({ scope, asks: true, note: 'asks_instead' });

export const commandScope = (resourcePrefix: string) => ({ permissionType: 'CommandLine', resourcePrefix }) as const;

export const toolScope = (name: string) => withWildcards({ permissionType: 'Function', resourcePrefix: name });

/** Asks about any command that holds the same letters and digits in the same order. */
export const askingAboutText = (text: string) =>
  asking(withWildcards(commandScope(`*${text}*`.replace(/[^\p{L}\p{N}/._-]+/gu, '*'))));

/** A rule is listed, exported and shown in traces, so it must not hold a secret. A deny keeps a wildcard in its place. */
function withoutSecrets(translation: Translation, allows: boolean): Translation {
  const { scope } = translation;
  const redacted = scope && redact(scope.resourcePrefix);
  if (!scope || !redacted || redacted === scope.resourcePrefix) return translation;
  if (allows) return { note: 'secret' };
  const resourcePrefix = redacted.replaceAll('[redacted]', '*');
  const otherwise = () => [askingAboutText(resourcePrefix)];
  return { ...translation, scope: withWildcards({ ...scope, resourcePrefix }), note: 'stricter', otherwise };
}

function readingsOf(entry: Entry, translation: Translation, target: Target): Reading[] {
  const restricts = entry.result !== 'Allowed';
  const { scope, note, asks, otherwise } = withoutSecrets(translation, !restricts);
  const base = { line: entry.line, source: redact(entry.source), restricts };
  // Nothing is known of a deny that cannot be read, so it holds back every allow.
  const lost = { ...base, note: 'unreadable', forbids: restricts ? () => true : undefined } as const;
  if (!scope) return [note === 'unreadable' ? lost : { ...base, restricts: false, note }];
  try {
    const rule = RuleInput.parse({
      ...scope,
      result: asks ? 'AskUser' : entry.result,
      description: `${target.title}: ${base.source}`.slice(0, DESCRIPTION_LENGTH),
      beingId: target.agentId,
      projectId: (entry.project ?? target.project)?.id,
      coversCurators: true,
    });
    target.check(rule);
    return [{ ...base, rule, note: asks && entry.result === 'AskUser' ? 'stricter' : note }];
  } catch {
    return restricts && otherwise ? otherwise().flatMap((each) => readingsOf(entry, each, target)) : [lost];
  }
}

/** The entries' rules, in their order. A deny that became an ask goes below the denies that follow it. */
export function* readEntries(entries: Iterable<Entry>, target: Target): Generator<Reading> {
  const asks: Reading[] = [];
  for (const entry of entries) {
    if (entry.result !== 'Denied') yield* asks.splice(0);
    for (const reading of entry.translations.flatMap((each) => readingsOf(entry, each, target))) {
      if (entry.result === 'Denied' && reading.rule?.result === 'AskUser') asks.push(reading);
      else yield reading;
    }
  }
  yield* asks;
}

const STRICTNESS: Record<Result, number> = { Denied: 0, AskUser: 1, Allowed: 2 };

export const strictestFirst = (a: Pick<Entry, 'result'>, b: Pick<Entry, 'result'>) =>
  STRICTNESS[a.result] - STRICTNESS[b.result];
