import { expand } from 'brace-expansion';
import { baseName, folded, segmentsOf } from '../../shared/paths.ts';
import { fitsWildcards } from '../chain/wildcards.ts';
import type { Disk } from './machine.ts';
import { joinPath } from './paths.ts';
import { wildcardNames } from './windows/names.ts';

// A glob here has only `*` and `?`; a bracket has been widened to `?`. Matching more than the shell would is the safe side.

export const widenBrackets = (glob: string) => glob.replace(/\[[^[\]/]{1,100}\]/g, '?');

export const fitsName = (glob: string, name: string) => fitsWildcards(folded(glob), folded(name), '?');

/** The shell's wildcards pass over hidden names. Those of Windows do not, and there a last `?` may match nothing. */
export const fitsInShell = (glob: string, name: string, isWindows = false) =>
  isWindows
    ? wildcardNames(name).some((each) => fitsName(glob.replace(/(?<!\?)\?+(?=\.|$)/g, '*'), each))
    : (glob.startsWith('.') || !name.startsWith('.')) && fitsName(glob, name);

export interface Glob {
  /** The part before the first wildcard. */
  folder: string;
  names: string[];
  /** A Windows program expands it. */
  isWindows?: boolean;
}

/** Whether a match could be `path`, lie inside it, or (`isDeep`) hold it. */
export function globMeets({ folder, names, isWindows }: Glob, path: string, isDeep: boolean): boolean {
  const beneath = segmentsOf(path).slice(segmentsOf(folder).length);
  const anyDepth = names.indexOf('**');
  const fixed = anyDepth < 0 ? names : names.slice(0, anyDepth);
  if (beneath.length > fixed.length && anyDepth < 0 && !isDeep) return false;
  return fixed.every((glob, depth) => depth >= beneath.length || fitsInShell(glob, beneath[depth] ?? '', isWindows));
}

const MOST_MATCHES = 5000;

/** What is really there; nothing if that is too much to look at. `**` counts as one level. */
export function globMatches({ folder, names, isWindows }: Glob, disk: Disk): string[] | undefined {
  let paths = [folder];
  for (const glob of names) {
    const inside = (path: string) =>
      disk
        .list(path)
        .filter(({ name }) => fitsInShell(glob, name, isWindows))
        .map(({ name }) => joinPath(path, name));
    paths = paths.flatMap(inside);
    if (paths.length > MOST_MATCHES) return undefined;
  }
  return paths;
}

const MOST_ALTERNATIVES = 256;

/** What `{a,b}` and `{1..3}` stand for; nothing if they are too many or too tangled. */
export function braceAlternatives(text: string): string[] | undefined {
  if (text.length > 1000 || text.split('{').length > 6 || /\d{4,}\.\.|\.\.-?\d{4,}/.test(text)) return undefined;
  const alternatives = expand(text, { max: MOST_ALTERNATIVES + 1 });
  return alternatives.length > MOST_ALTERNATIVES ? undefined : alternatives;
}

/** The file names that a search's own patterns hold it to; nothing where they do not narrow it. */
export function nameFilters(patterns: string[] | undefined): string[] | undefined {
  const wanted = patterns?.filter((pattern) => !pattern.startsWith('!')) ?? [];
  if (wanted.length === 0) return undefined;
  const names = wanted.flatMap((pattern) => braceAlternatives(pattern) ?? '*');
  return names.map((pattern) => (/[\\[]/.test(widenBrackets(pattern)) ? '*' : baseName(widenBrackets(pattern)) || '*'));
}
