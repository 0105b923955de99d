import { isAssignment, programName } from '../../shared/commands.ts';
import type { CommandPattern, RunEffect } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import { isInAction, withPrefixTool, beginsWith } from './action-matching.ts';
import { fitsWildcards } from './wildcards.ts';

/** `maybe`: it depends on a computed word or a search's results. Only a deny or an ask can match as `maybe`. */
export type Match = 'yes' | 'maybe' | 'no';

type Fits = (wanted: string, word: string) => boolean;

const isSame: Fits = (wanted, word) => wanted === word;
const isFlag = (word: string) => /^-./.test(word);
const programAt = (words: string[]) => words.findIndex((word) => !isAssignment(word));

export const programOf = (words: string[]) => programName(words[programAt(words)] ?? '');

/** No word can hold a NUL, so a space inside a quoted word is not taken for the end of one. */
export function wordsFit(pattern: string[], words: string[], exact = false): boolean {
  const [wanted, text] = [pattern.join('\0'), words.join('\0')];
  return fitsWildcards(wanted, text) || (!exact && fitsWildcards(`${wanted}\0*`, text));
}

function hasWords(pattern: CommandPattern, { words, literalWords }: RunEffect, exact: boolean): boolean {
  if (exact && literalWords < words.length) return false;
  if (pattern.wildcards) return wordsFit(pattern.words, words.slice(0, literalWords), exact);
  const { length } = pattern.words;
  return (exact ? length === words.length : length <= literalWords) && beginsWith(words, pattern.words);
}

/** For an allow. A rule that begins `git -C folder` is about git in that folder. */
export function commandStrictly(pattern: CommandPattern, effect: RunEffect, exact = false): boolean {
  const { only, words, cwd } = pattern;
  if (cwd !== undefined && (effect.cwd === undefined || !isWithin(effect.cwd, cwd))) return false;
  if ((exact || only === 'action') && String(pattern.modes) !== String(effect.modes)) return false;
  // A sensitive command has an action only where the action names all of it.
  if (only) return (!exact || effect.sensitive !== undefined) && isInAction({ only, words }, effect);
  return [effect, withPrefixTool(effect)].some((each) => each !== undefined && hasWords(pattern, each, exact));
}

function isSubsequence(wanted: string[], words: string[], fits: Fits) {
  const count = (found: number, word: string) =>
    found + Number(found < wanted.length && fits(wanted[found] ?? '', word));
  return words.reduce(count, 0) === wanted.length;
}

/** `-rf` is also there as `-r` and `-f`. */
function hasFlag(flag: string, flags: string[], fits: Fits): boolean {
  const letters = /^-(\w{2,})$/.exec(fits === isSame ? flag : flag.replaceAll('*', ''))?.[1];
  return (
    flags.some((each) => fits(flag, each)) ||
    (letters !== undefined && [...letters].every((letter) => flags.includes(`-${letter}`)))
  );
}

function prefixLoosely(pattern: string[], { loose, words }: RunEffect, fits: Fits): Match {
  if (!fits(programOf(pattern), programName(loose.program))) return 'no';
  if (beginsWith(words, pattern)) return 'yes';

  const at = programAt(pattern);
  if (!pattern.slice(0, at).every((assignment) => words.some((word) => fits(assignment, word)))) return 'no';
  const args = pattern.slice(at + 1);
  const hasFlags = args.filter(isFlag).every((flag) => hasFlag(flag, loose.flags, fits));

  const plain = args.filter((word) => !isFlag(word));
  const subcommands = loose.subcommands ?? [];
  // Anchored, so that a deny of `git push` leaves `git stash push` alone.
  const isNamed = (spellings: string[], index: number) =>
    index >= plain.length || spellings.some((spelling) => fits(plain[index] ?? '', spelling));
  if (!subcommands.every(isNamed)) return 'no';
  const hasOperands = isSubsequence(plain.slice(subcommands.length), loose.operands, fits);

  if (hasFlags && hasOperands) return 'yes';
  return (hasFlags || loose.computedFlag) && (hasOperands || loose.computedOperand) ? 'maybe' : 'no';
}

/** The words up to the first that begins with `*` match as a prefix does. Each later word may be anywhere in the line. */
function wildcardsLoosely(pattern: string[], effect: RunEffect): Match {
  const { words, loose } = effect;
  const args = words.slice(programAt(words) + 1);
  const wanted = pattern.join(' ');
  const lines = [words.join(' '), [programName(loose.program), ...args].join(' ')];
  if (lines.some((line) => fitsWildcards(wanted, line) || fitsWildcards(`${wanted} *`, line))) return 'yes';

  const open = pattern.findIndex((word) => word.startsWith('*'));
  const [head, tail] = open < 0 ? [pattern, []] : [pattern.slice(0, open), pattern.slice(open)];
  // `* --no-verify` names a flag of any program.
  const flags = tail.filter((word) => word !== '*');
  if (head.length === 0 && flags.length > 0 && flags.every(isFlag))
    return flags.every((flag) => hasFlag(flag, loose.flags, fitsWildcards)) ? 'yes' : 'no';
  const begins = programAt(head) < 0 ? 'no' : prefixLoosely(head, effect, fitsWildcards);
  if (begins === 'no') return 'no';
  const isPresent = (word: string) =>
    hasFlag(word, loose.flags, fitsWildcards) || [...args, ...loose.operands].some((each) => fitsWildcards(word, each));
  const missing = tail.filter((word) => word !== '*' && !isPresent(word));
  if (missing.length === 0) return begins;
  return missing.every((word) => (/^\**-./.test(word) ? loose.computedFlag : loose.computedOperand)) ? 'maybe' : 'no';
}

/** For a deny or an ask: any path to the program, and flags in any spelling, order or place. */
export const commandLoosely = ({ words, wildcards }: CommandPattern, effect: RunEffect): Match =>
  wildcards ? wildcardsLoosely(words, effect) : prefixLoosely(words, effect, isSame);
