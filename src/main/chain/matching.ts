import { isAssignment, programName } from '../../shared/commands.ts';
import type { Effect, FileEffect, NetworkEffect, Pattern, RunEffect } from '../../shared/effect.ts';
import { folded, isWithin, mayBeWithin } from '../../shared/paths.ts';
import type { Access, Result } from '../../shared/permission.ts';
import { actionCovers, isInAction, withPrefixTool } from './action-matching.ts';

/** The part of a rule or a remembered answer that says which effects it is about. */
export interface Matcher {
  pattern: Pattern;
  result: Result;
  access?: Access | null;
  exact?: boolean;
}

/** `maybe`: it depends on something computed, or on what a search comes upon. Only a deny or an ask says so. */
export type Match = 'yes' | 'maybe' | 'no';

type PatternOf<Type> = Pattern & { permissionType: Type };

const yesIf = (holds: boolean): Match => (holds ? 'yes' : 'no');
const beginsWith = (words: string[], prefix: string[]) => prefix.every((word, index) => words[index] === word);

export const programOf = (words: string[]) => programName(words.find((word) => !isAssignment(word)) ?? '');

/** A rule that begins `git -C folder` is about git in that folder. */
const runsIn = (pattern: Pattern, { cwd }: RunEffect) =>
  !('cwd' in pattern) || pattern.cwd === undefined || (cwd !== undefined && isWithin(cwd, pattern.cwd));

function isSubsequence(wanted: string[], words: string[]) {
  return words.reduce((found, word) => found + Number(word === wanted[found]), 0) === wanted.length;
}

function commandLoosely(pattern: string[], { loose, words }: RunEffect): Match {
  if (programOf(pattern) !== programName(loose.program)) return 'no';
  if (beginsWith(words, pattern)) return 'yes';

  const programAt = pattern.findIndex((word) => !isAssignment(word));
  if (!pattern.slice(0, programAt).every((assignment) => words.includes(assignment))) return 'no';
  const args = pattern.slice(programAt + 1);
  const hasFlag = (flag: string) =>
    loose.flags.includes(flag) ||
    (/^-\w{2,}$/.test(flag) && [...flag.slice(1)].every((letter) => loose.flags.includes(`-${letter}`)));
  const isFlag = (word: string) => /^-./.test(word);
  const hasFlags = args.filter(isFlag).every(hasFlag);

  const plain = args.filter((word) => !isFlag(word));
  const subcommands = loose.subcommands ?? [];
  // Anchored, so that a deny of `git push` leaves `git stash push` alone.
  if (!subcommands.every((spellings, index) => index >= plain.length || spellings.includes(plain[index] ?? '')))
    return 'no';
  const hasOperands = isSubsequence(plain.slice(subcommands.length), loose.operands);

  if (hasFlags && hasOperands) return 'yes';
  return (hasFlags || loose.computedFlag) && (hasOperands || loose.computedOperand) ? 'maybe' : 'no';
}

/** Whether a recursive effect would come to `path`. */
export const reaches = ({ tree, resource, namesOnly }: FileEffect, path: string) =>
  tree !== undefined && !namesOnly && mayBeWithin(path, resource) && tree.reaches(path);

function fileLoosely(paths: string[], effect: FileEffect): Match {
  if (paths.some((path) => mayBeWithin(effect.resource, path) || mayBeWithin(effect.named, path))) {
    return effect.incidental ? 'maybe' : 'yes';
  }
  if (!paths.some((path) => reaches(effect, path))) return 'no';
  return effect.access === 'write' && !effect.tree?.isUncertain ? 'yes' : 'maybe';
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

/** Whether the pattern is the whole of the effect, and not merely its beginning. */
export function namesExactly(pattern: Pattern, effect: Effect): boolean {
  if (effect.opaque || pattern.permissionType !== effect.permissionType) return false;
  if ('words' in pattern) {
    // A sensitive command has an action only where the action names all of it.
    if (pattern.only) return effect.sensitive !== undefined && strictly(pattern, effect);
    const { words, literalWords } = effect as RunEffect;
    const written = withPrefixTool(effect as RunEffect);
    if (written && namesExactly(pattern, written)) return true;
    return pattern.words.length === words.length && literalWords === words.length && strictly(pattern, effect);
  }
  if ('paths' in pattern)
    return pattern.paths.some((path) => isWithin(effect.resource, path) && isWithin(path, effect.resource));
  if ('name' in pattern) return pattern.name === effect.resource;
  const { host, path, openEnded } = effect as NetworkEffect;
  return (
    !openEnded && pattern.host === host && pattern.path === path && networkStrictly(pattern, effect as NetworkEffect)
  );
}

function strictly(pattern: Pattern, effect: Effect): boolean {
  if ('words' in pattern) {
    const run = effect as RunEffect;
    const { only, words } = pattern;
    const isPrefixOf = (each?: RunEffect) =>
      each !== undefined && words.length <= each.literalWords && beginsWith(each.words, words);
    const isNamed = only ? isInAction({ only, words }, run) : isPrefixOf(run) || isPrefixOf(withPrefixTool(run));
    return isNamed && runsIn(pattern, run);
  }
  if ('paths' in pattern) return pattern.paths.some((path) => isWithin(effect.resource, path));
  if ('name' in pattern) return isUnderName(effect.resource, pattern.name);
  return networkStrictly(pattern, effect as NetworkEffect);
}

function loosely(pattern: Pattern, effect: Effect): Match {
  if ('words' in pattern && pattern.only && strictly(pattern, effect)) return 'yes';
  if ('words' in pattern) return commandLoosely(pattern.words, effect as RunEffect);
  if ('paths' in pattern) return fileLoosely(pattern.paths, effect as FileEffect);
  if ('name' in pattern) return yesIf(isUnderName(folded(effect.resource), folded(pattern.name)));
  const network = effect as NetworkEffect;
  if (networkLoosely(pattern, network)) return 'yes';
  return network.openEnded && networkLoosely({ ...pattern, path: '' }, network) ? 'maybe' : 'no';
}

/** An exact deny holds against other spellings and further flags, but not against further operands. */
function goesBeyond(pattern: Pattern, effect: Effect): boolean {
  const plainWords = (words: string[]) => words.filter((word) => !/^-./.test(word)).length;
  if ('words' in pattern) return plainWords((effect as RunEffect).words) > plainWords(pattern.words);
  return 'name' in pattern && folded(pattern.name) !== folded(effect.resource);
}

/** An allow matches strictly; a deny or an ask, generously. */
export function match({ pattern, result, access, exact }: Matcher, effect: Effect): Match {
  if (pattern.permissionType !== effect.permissionType) return 'no';
  const allows = result === 'Allowed';
  if (access && effect.permissionType !== 'CommandLine' && access !== (effect.access ?? (allows ? 'write' : access)))
    return 'no';
  if (allows) return yesIf(exact ? namesExactly(pattern, effect) : !effect.opaque && strictly(pattern, effect));
  return exact && goesBeyond(pattern, effect) ? 'no' : loosely(pattern, effect);
}

/** Whether everything that `inner` is about also begins with `outer`. Access and result are not looked at. */
export function patternCovers(outer: Pattern, inner: Pattern): boolean {
  if (outer.permissionType !== inner.permissionType) return false;
  if ('words' in outer && 'words' in inner) {
    const hasWords = outer.only
      ? inner.only !== undefined && actionCovers({ ...outer, only: outer.only }, { ...inner, only: inner.only })
      : beginsWith(inner.words, outer.words);
    return hasWords && [undefined, inner.cwd].includes(outer.cwd);
  }
  if ('paths' in outer && 'paths' in inner)
    return inner.paths.some((path) => outer.paths.some((folder) => isWithin(path, folder)));
  if ('name' in outer && 'name' in inner) return isUnderName(inner.name, outer.name);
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
  const [first, second] = [allow.pattern, deny.pattern];
  if ('words' in first && 'words' in second) return programOf(first.words) === programOf(second.words);
  if ('host' in first && 'host' in second)
    return isUnderHost(first.host, second.host) || isUnderHost(second.host, first.host);
  return patternCovers(first, second) || patternCovers(second, first);
}
