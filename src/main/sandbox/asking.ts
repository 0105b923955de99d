// How a model asks for more than the sandbox gives. Comments work in every client, and change nothing in the line.
import type { Access } from '../../shared/permission.ts';

export interface AskedFor {
  /** The model's reason for running the line outside the sandbox. It may be empty. */
  outside?: string;
  /** As they are written, so they may be relative or begin with `~`. */
  paths: { path: string; access: Access }[];
  variables: string[];
}

export const HOW_TO_ASK =
  'If the work needs this, run the command again with a comment as its first line, and the person will be asked: ' +
  '"# assent: needs PATH" to read a path, "# assent: needs write:PATH" to write it, "# assent: needs NAME" for a ' +
  'variable, or "# assent: outside REASON" to run the whole line outside the sandbox. Do not work around the sandbox.';

export const SCOPE_LIMIT = "A path outside this run's scope is refused without a question.";

const LEADING_COMMENTS = /^(?:\s*#[^\n]*)+/;
const REQUEST = /^[ \t]*#[ \t]*assent:[ \t]*(outside|needs)\b[: \t]*(.*)$/gim;
const WORD = /(write:|read:)?(?:"([^"]+)"|'([^']+)'|([^\s,]+))/g;
const VARIABLE = /^\$?([A-Z_][A-Z0-9_]*)$|^\$(\w+)$/;

/** Only the comments above the first command count, so that text in a here-document or a string asks for nothing. */
export function askedFor(command: string): AskedFor {
  const asked: AskedFor = { paths: [], variables: [] };
  const comments = LEADING_COMMENTS.exec(command)?.[0] ?? '';
  for (const [, kind = '', rest = ''] of comments.matchAll(REQUEST)) {
    if (kind.toLowerCase() === 'outside') {
      asked.outside = rest.trim();
      continue;
    }
    for (const [, prefix, doubleQuoted, singleQuoted, bare = ''] of rest.matchAll(WORD)) {
      const [, upperCase, variable = upperCase] = (prefix ? null : VARIABLE.exec(bare)) ?? [];
      if (variable) asked.variables.push(variable);
      else
        asked.paths.push({
          path: doubleQuoted ?? singleQuoted ?? bare,
          access: prefix === 'write:' ? 'write' : 'read',
        });
    }
  }
  return asked;
}
