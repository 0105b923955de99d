import { Remember, type Answer } from '../../../shared/approval.ts';

export const HELP = `  a NUMBER [${Remember.options.join('|')}]  allow, and perhaps remember
  d NUMBER [NOTE]                 deny, and perhaps tell the agent why
  l                               show the waiting and missed questions again
  q                               quit`;

export type Typed = { number: number; answer: Answer } | 'list' | 'quit' | 'help';

/** An answer names its question, so a line that was meant for one cannot answer the next. */
export function readTyped(line: string): Typed {
  if (/^l(ist)?$/.test(line)) return 'list';
  if (/^q(uit)?$/.test(line)) return 'quit';
  const [, verb, number, rest] = /^(a|allow|d|deny) *#?(\d+)(?: +(.+))?$/.exec(line) ?? [];
  if (!verb) return 'help';
  if (verb.startsWith('d')) return { number: Number(number), answer: { result: 'Denied', message: rest } };
  const remember = Remember.optional().safeParse(rest);
  return remember.success ? { number: Number(number), answer: { result: 'Allowed', remember: remember.data } } : 'help';
}
