// Lists of paths, written as globs that both the chain and a sandbox can be compiled from.
import { expand } from 'brace-expansion';

/**
 * Globs separated by white space, with their braces expanded. What remains is `*` and `?` within a name, a class such
 * as `[0-9]`, and `**` for any number of folders.
 */
export const globList = (text: string, prefix = ''): readonly string[] =>
  text
    .trim()
    .split(/\s+/)
    .flatMap((glob) => expand(glob))
    .map((glob) => prefix + glob);

/** Globs that hold in any folder. */
export const inAnyFolder = (text: string) => globList(text, '**/');

const WILDCARDS: Partial<Record<string, string>> = { '**/': '(?:.*/)?', '*': '[^/]*', '?': '[^/]' };

const TOKENS = /\*\*\/|\[[^\]]+\]|\W/g;

const sourceOf = (token: string) => WILDCARDS[token] ?? (/^(\w|\[.+)$/.test(token) ? token : `\\${token}`);

/** Globs that begin alike share that beginning, so that the expression does not try it again for each. */
function anyOf(globs: readonly string[]): string {
  if (globs.length <= 1) return globs[0]?.replace(TOKENS, sourceOf) ?? '(?!)';
  const byFirstToken = Map.groupBy(globs, (glob) => /^(\*\*\/|\[[^\]]+\]|.?)/.exec(glob)?.[0] ?? '');
  const branches = [...byFirstToken].map(
    ([token, alike]) => token && sourceOf(token) + anyOf(alike.map((glob) => glob.slice(token.length))),
  );
  return branches.length === 1 ? branches.join() : `(?:${branches.join('|')})`;
}

/** One expression for a list. A leading `**` becomes an unanchored search, which is what keeps it fast. */
function compile(globs: readonly string[], end: string): RegExp {
  const anywhere = globs.filter((glob) => glob.startsWith('**/')).map((glob) => glob.slice(3));
  const rooted = globs.filter((glob) => !glob.startsWith('**/'));
  return new RegExp(`(?:/${anyOf(anywhere)}|^${anyOf(rooted)})${end}`, 's');
}

/** Matches what a glob names. */
export const matchExactly = (globs: readonly string[]) => compile(globs, '$');

/** Matches what a glob names, and everything inside it. */
export const matchWithin = (globs: readonly string[]) => compile(globs, '(?:/|$)');
