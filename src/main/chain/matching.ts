import type {
  Effect,
  FileEffect,
  NamePattern,
  NetworkEffect,
  PathWildcards,
  Pattern,
  RunEffect,
} from '../../shared/effect.ts';
import { folded, isWithin, mayBeWithin } from '../../shared/paths.ts';
import type { Access, Result } from '../../shared/permission.ts';
import { commandLoosely, commandStrictly, programOf, wordsFit, type Match } from './command-matching.ts';
import { pathFits, pathMayFit, treeMeets } from './path-wildcards.ts';
import { fitsWildcards, literalHead } from './wildcards.ts';

export { programOf, type Match };
import { actionCovers, beginsWith } from './action-matching.ts';

/** The part of a rule or a remembered answer that says which effects it is about. */
export interface Matcher {
  pattern: Pattern;
  result: Result;
  access?: Access | null;
  exact?: boolean;
}

type PatternOf<Type> = Pattern & { permissionType: Type };

const yesIf = (holds: boolean): Match => (holds ? 'yes' : 'no');

/** Whether a recursive effect would reach `path`. */
export const reaches = ({ tree, resource, namesOnly }: FileEffect, path: string) =>
  tree !== undefined && !namesOnly && mayBeWithin(path, resource) && tree.reaches(path);

function fileLoosely(pattern: { paths: string[] }, effect: FileEffect): Match {
  const { paths } = pattern;
  if (paths.some((path) => mayBeWithin(effect.resource, path) || mayBeWithin(effect.named, path))) {
    return effect.incidental ? 'maybe' : 'yes';
  }
  if (!paths.some((path) => reaches(effect, path))) return 'no';
  if (effect.tree?.meets?.get(JSON.stringify(pattern)) === 'no') return 'no';
  return effect.access === 'write' && !effect.tree?.isUncertain ? 'yes' : 'maybe';
}

function wildcardFileLoosely(pattern: PathWildcards, effect: FileEffect): Match {
  if (pathMayFit(pattern, effect.resource) || pathMayFit(pattern, effect.named))
    return effect.incidental ? 'maybe' : 'yes';
  const met = treeMeets(pattern, effect);
  return met === 'yes' && (effect.access === 'read' || effect.tree?.isUncertain) ? 'maybe' : met;
}

export const isUnderHost = (host: string, parent: string) => host === parent || host.endsWith(`.${parent}`);
const isUnderPath = (path: string, parent: string) => path === parent || path.startsWith(`${parent}/`);
const ESCAPES_ITS_PATH = /%(2F|5C|25)|\/\.\.;/;

function networkStrictly(pattern: PatternOf<'NetworkAccess'>, effect: NetworkEffect) {
  return (
    !effect.disguised &&
    (!pattern.hostOnly || effect.host === pattern.host) &&
    isUnderHost(effect.host, pattern.host) &&
    (pattern.port === undefined || pattern.port === (effect.port ?? 443)) &&
    (pattern.method === undefined || pattern.method === effect.method) &&
    isUnderPath(effect.path, pattern.path) &&
    (pattern.path === '' || !(effect.path.includes('..') && ESCAPES_ITS_PATH.test(effect.path)))
  );
}

function networkLoosely(pattern: PatternOf<'NetworkAccess'>, effect: NetworkEffect) {
  const unstated = effect.access === 'read' ? 'GET' : pattern.method;
  return (
    isUnderHost(effect.host, pattern.host) &&
    (pattern.port === undefined || pattern.port === (effect.port ?? pattern.port)) &&
    (pattern.method === undefined || pattern.method === (effect.method ?? unstated)) &&
    isUnderPath(
      folded(effect.path.replace(/%2F|%5C/g, '/').replace(/;[^/]*/g, '')),
      folded(pattern.path.replace(/%2F|%5C/g, '/')),
    )
  );
}

const isUnderName = (name: string, prefix: string) =>
  name.startsWith(prefix) && (name === prefix || /[:/.]/.test(prefix.slice(-1) + name[prefix.length]));

export const namesOf = ({ name, aliases = [] }: NamePattern) => [name, ...aliases];

function nameFits(pattern: NamePattern, name: string, exact = false, spell = (text: string) => text): boolean {
  const text = spell(name);
  return namesOf(pattern)
    .map(spell)
    .some((each) => (pattern.wildcards ? fitsWildcards(each, text) : exact ? each === text : isUnderName(text, each)));
}

const hasWildcards = (pattern: Pattern) => 'glob' in pattern || ('wildcards' in pattern && pattern.wildcards === true);

/** Whether the pattern is the whole of the effect, and not merely its beginning. */
export const namesExactly = (pattern: Pattern, effect: Effect) =>
  !effect.opaque &&
  pattern.permissionType === effect.permissionType &&
  !hasWildcards(pattern) &&
  strictly(pattern, effect, true);

function strictly(pattern: Pattern, effect: Effect, exact = false): boolean {
  const { resource } = effect;
  if ('words' in pattern) return commandStrictly(pattern, effect as RunEffect, exact);
  if ('paths' in pattern)
    return pattern.paths.some((path) => isWithin(resource, path) && (!exact || isWithin(path, resource)));
  if ('glob' in pattern) return !(exact && (effect as FileEffect).tree) && pathFits(pattern, resource, exact);
  if ('name' in pattern) return nameFits(pattern, resource, exact);
  const network = effect as NetworkEffect;
  const isWhole = !network.openEnded && pattern.host === network.host && pattern.path === network.path;
  return (!exact || isWhole) && networkStrictly(pattern, network);
}

function loosely(pattern: Pattern, effect: Effect): Match {
  if ('words' in pattern && pattern.only && strictly(pattern, effect)) return 'yes';
  if ('words' in pattern) return commandLoosely(pattern, effect as RunEffect);
  if ('paths' in pattern) return fileLoosely(pattern, effect as FileEffect);
  if ('glob' in pattern) return wildcardFileLoosely(pattern, effect as FileEffect);
  if ('name' in pattern) return yesIf(nameFits(pattern, effect.resource, false, folded));
  const network = effect as NetworkEffect;
  if (networkLoosely(pattern, network)) return 'yes';
  return network.openEnded && networkLoosely({ ...pattern, path: '' }, network) ? 'maybe' : 'no';
}

/** An exact deny holds against other spellings and further flags, but not against further operands. */
function goesBeyond(pattern: Pattern, effect: Effect): boolean {
  const plainWords = (words: string[]) => words.filter((word) => !/^-./.test(word)).length;
  if (hasWildcards(pattern)) return false;
  if ('words' in pattern) return plainWords((effect as RunEffect).words) > plainWords(pattern.words);
  return 'name' in pattern && !nameFits(pattern, effect.resource, true, folded);
}

/** An allow must match as written. A deny or an ask also matches other spellings. */
export function match({ pattern, result, access, exact }: Matcher, effect: Effect): Match {
  if (pattern.permissionType !== effect.permissionType) return 'no';
  const allows = result === 'Allowed';
  if (access && effect.permissionType !== 'CommandLine' && access !== (effect.access ?? (allows ? 'write' : access)))
    return 'no';
  if (allows) return yesIf(!effect.opaque && strictly(pattern, effect, exact));
  return exact && goesBeyond(pattern, effect) ? 'no' : loosely(pattern, effect);
}

/** The prefix before the first wildcard, which covers all that the pattern does. */
export function literalPart(pattern: Pattern): Pattern {
  if ('glob' in pattern) return { permissionType: 'FileAccess', paths: pattern.folders };
  if (!hasWildcards(pattern)) return pattern;
  if ('words' in pattern) return { ...pattern, words: literalHead(pattern.words), wildcards: undefined };
  if (!('name' in pattern)) return pattern;
  const [name = '', ...aliases] = namesOf(pattern).map((each) => each.replace(/[^:/.*]*\*.*/s, ''));
  return { permissionType: pattern.permissionType, name, aliases };
}

/** A `*` of `inner` is compared as a character, which only a `*` of `outer` can match. */
function wildcardsCover(outer: Pattern, inner: Pattern): boolean {
  if ('words' in outer && 'words' in inner)
    return wordsFit(outer.words, inner.words) && [undefined, inner.cwd].includes(outer.cwd);
  if ('name' in outer && 'name' in inner) return namesOf(inner).some((name) => nameFits(outer, name, true));
  if (!('glob' in outer)) return false;
  if ('glob' in inner && outer.folders[0] === inner.folders[0] && beginsWith(inner.glob, outer.glob)) return true;
  const literal = literalPart(inner);
  return 'paths' in literal && literal.paths.some((path) => pathFits(outer, path));
}

/** Whether everything that `inner` is about also begins with `outer`. Access and result are not looked at. */
export function patternCovers(outer: Pattern, inner: Pattern): boolean {
  if (outer.permissionType !== inner.permissionType) return false;
  if (hasWildcards(outer)) return wildcardsCover(outer, inner);
  if (hasWildcards(inner)) return patternCovers(outer, literalPart(inner));
  if ('words' in outer && 'words' in inner) {
    const hasWords = outer.only
      ? inner.only !== undefined && actionCovers({ ...outer, only: outer.only }, { ...inner, only: inner.only })
      : beginsWith(inner.words, outer.words);
    const hasModes = outer.only !== 'action' || String(outer.modes) === String(inner.modes);
    return hasWords && hasModes && [undefined, inner.cwd].includes(outer.cwd);
  }
  if ('paths' in outer && 'paths' in inner)
    return inner.paths.some((path) => outer.paths.some((folder) => isWithin(path, folder)));
  if ('name' in outer && 'name' in inner) return namesOf(inner).some((name) => nameFits(outer, name));
  return (
    'host' in outer &&
    'host' in inner &&
    isUnderHost(inner.host, outer.host) &&
    (!outer.hostOnly || (inner.hostOnly === true && inner.host === outer.host)) &&
    isUnderPath(inner.path, outer.path) &&
    (outer.port === undefined || outer.port === inner.port) &&
    (outer.method === undefined || outer.method === inner.method)
  );
}

/** Whether one effect could meet both an allow and a deny. A deny finds its words anywhere in its program's line. */
export function overlaps(allow: Matcher, deny: Matcher): boolean {
  if (allow.access && deny.access && allow.access !== deny.access) return false;
  const [first, second] = [literalPart(allow.pattern), literalPart(deny.pattern)];
  if (first.permissionType !== second.permissionType) return false;
  if ('words' in first && 'words' in second) return ['', programOf(first.words)].includes(programOf(second.words));
  if ([first, second].some((pattern) => 'name' in pattern && pattern.name === '')) return true;
  if ('host' in first && 'host' in second)
    return isUnderHost(first.host, second.host) || isUnderHost(second.host, first.host);
  return patternCovers(first, second) || patternCovers(second, first);
}
