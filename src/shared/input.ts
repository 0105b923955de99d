import type { z } from 'zod';
import { invalid, verbatim } from './errors.ts';
import { inArea } from './messages/catalog.ts';
import { INPUT_ERRORS } from './messages/errors-input.ts';
import { messageFromEnglish } from './messages/explanation.ts';
import { english, msg, type Message } from './messages/index.ts';

const MOST_ISSUES = 3;

const TYPES: Partial<Record<string, Message>> = {
  string: msg('error.input.notText'),
  number: msg('error.input.notNumber'),
  int: msg('error.input.notWhole'),
  boolean: msg('error.input.notBoolean'),
  array: msg('error.input.notList'),
  object: msg('error.input.notObject'),
  record: msg('error.input.notObject'),
};
const FORMATS: Partial<Record<string, Message>> = {
  datetime: msg('error.input.time'),
  email: msg('error.input.email'),
};

function sizeProblem(issue: z.core.$ZodRawIssue<z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall>): Message {
  const isBig = issue.code === 'too_big';
  const limit = String(isBig ? issue.maximum : issue.minimum);
  if (issue.origin !== 'string' && issue.origin !== 'array') {
    if (issue.inclusive === false) return msg(isBig ? 'error.input.below' : 'error.input.above', { limit });
    return msg(isBig ? 'error.input.atMost' : 'error.input.atLeast', { limit });
  }
  if (!isBig && limit === '1') return msg('error.input.empty');
  if (issue.origin === 'string') return msg(isBig ? 'error.input.tooLong' : 'error.input.tooShort', { limit });
  return msg(isBig ? 'error.input.tooMany' : 'error.input.tooFew', { limit });
}

function problemOf(issue: z.core.$ZodRawIssue): Message {
  if (issue.input === undefined) return msg('error.input.missing');
  switch (issue.code) {
    case 'too_big':
    case 'too_small':
      return sizeProblem(issue);
    case 'invalid_type':
      return TYPES[issue.expected] ?? msg('error.input.invalid');
    case 'invalid_format':
      return FORMATS[issue.format] ?? msg('error.input.invalid');
    case 'invalid_value':
      return msg('error.input.notOneOf', { choices: issue.values.map(String).join(', ') });
    case 'unrecognized_keys':
      return msg('error.input.unknownFields', { fields: issue.keys.join(', ') });
    default:
      return msg('error.input.invalid');
  }
}

/** Options for `safeParse` that put plain words in place of Zod's. A schema's own words come first. */
export const PLAIN_ISSUES = { error: (issue: z.core.$ZodRawIssue) => english(problemOf(issue)) };

/** A schema can only report a string, so its message is looked up again. */
export function issueMessage({ message, path }: z.core.$ZodIssue): Message {
  const problem = messageFromEnglish(message, inArea('error.input', INPUT_ERRORS)) ?? verbatim(message);
  return path.length > 0 ? msg('error.inField', { field: path.join('.'), problem }) : problem;
}

/** Parses outside input, or throws an error that names the fields at fault. `field` is the name of the input itself. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, field?: string): z.output<Schema> {
  const parsed = schema.safeParse(input, PLAIN_ISSUES);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, MOST_ISSUES)
    .map((issue) => issueMessage(field === undefined ? issue : { ...issue, path: [field, ...issue.path] }));
  throw invalid(problems.reduce((first, second) => msg('error.both', { first, second })));
}
