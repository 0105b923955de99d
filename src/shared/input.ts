import { z } from 'zod';
import { invalid } from './errors.ts';
import { inArea } from './messages/catalog.ts';
import { INPUT_ERRORS } from './messages/errors-input.ts';
import { messageFromEnglish } from './messages/explanation.ts';
import { msg, type Message } from './messages/index.ts';

const MOST_ISSUES = 3;

/** A schema can only report a string, so our own are looked up again. Zod translates the rest. */
export function issueMessage(issue: z.core.$ZodIssue): Message {
  const own = messageFromEnglish(issue.message, inArea('error.input', INPUT_ERRORS));
  const zh = z.locales.zhCN().localeError(issue as z.core.$ZodRawIssue);
  const problem = own ?? msg('error.bilingual', { en: issue.message, zh: typeof zh === 'string' ? zh : issue.message });
  return issue.path.length > 0 ? msg('error.inField', { field: issue.path.join('.'), problem }) : problem;
}

/** Parses outside input, or throws an error that names the fields at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, MOST_ISSUES).map(issueMessage);
  throw invalid(problems.reduce((first, second) => msg('error.both', { first, second })));
}
