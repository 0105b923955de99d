import { baseName } from '../../../shared/paths.ts';
import type { Argument } from '../argument.ts';
import { changesAction, isReadingVerb, namesChange, namesSecret } from './vocabulary.ts';

/** Stands for any number in an action's words. */
const ANY_NUMBER = '%number';

/** Stands for any file in a temporary folder. */
const ANY_SCRATCH_FILE = '%scratch';

const NUMBER = /^\d[\d.]*$/;
const HEX_ID = /^(?=.*\d)[\da-f][\da-f-]{6,}$/;
const PATH = /^(\.{0,2}|~)\/[^\s:]*$|^\.$|^[\w*-]+(\/[\w*.-]+)*(\/|\.[a-z]{1,4})$/;
const SCRIPT = /\.(sh|py|[cm]?[jt]s|rb|pl|php)$/;
const PLAIN_WORD = /^[A-Za-z][\w:-]*$/;

const QUIET_SWITCH = /^--(verbose|quiet|no-color)$/;
const DISPLAY_SWITCH = /^(-v|-q|--(json|yaml|wide|long|short|no-headers?|no-pager))$/;
const DISPLAY_OPTION = /^--(limit|filter|format|since|until|sort|sort-by|page|page-size|tail)$/;
/** These filter a list, but after another verb they may set something. */
const FILTER_OPTION = /^--(status|state)$/;
const LISTING_VERB = /\b(list|ls|search|find)\b/;
const OUTPUT_OPTION = /^(-o|--output)$/;
const OUTPUT_FORMAT = /^(json|yaml|table|text|wide)$/;

const isFlag = (word: string) => /^-./.test(word);
const isLongFlag = (word: string) => /^--[^=]+$/.test(word);
const withoutScriptSuffix = (word: string) => baseName(word).replace(SCRIPT, '');

/** The position of the word that says the command reads or checks, or -1. A script's name can say so too. */
function readingVerbAt(words: string[], runsScript: boolean): number {
  return words.findIndex((word, index) => {
    const isScript = SCRIPT.test(word) && (index === 0 || (runsScript && index === 1));
    if (isScript) return isReadingVerb(withoutScriptSuffix(word));
    return index > 0 && PLAIN_WORD.test(word) && !isFlag(words[index - 1] ?? '') && isReadingVerb(word);
  });
}

/** How many words, from this one on, only choose what a read shows. */
function displayFlagLength(word: string, next: string | undefined, verb: string): number {
  if (DISPLAY_SWITCH.test(word)) return 1;
  const [name = '', inline] = word.split(/=(.*)/s);
  const value = inline ?? next;
  if (value === undefined || isFlag(value)) return 0;
  const isDisplay =
    DISPLAY_OPTION.test(name) ||
    (FILTER_OPTION.test(name) && LISTING_VERB.test(verb)) ||
    (OUTPUT_OPTION.test(name) && OUTPUT_FORMAT.test(value));
  return !isDisplay ? 0 : inline === undefined ? 2 : 1;
}

/** The arguments after the first word, a reading verb, without the ids, paths and display flags. */
function withoutReadDetails([verb = '', ...args]: string[]): string[] {
  const kept: string[] = [];
  let followsFlag = false;
  for (let at = 0; at < args.length;) {
    const word = args[at] ?? '';
    const displayLength = displayFlagLength(word, args[at + 1], verb);
    const isDetail: boolean = !followsFlag && [NUMBER, HEX_ID, PATH].some((shape) => shape.test(word));
    if (displayLength === 0 && !isDetail) kept.push(word);
    followsFlag = displayLength === 0 && isFlag(word) && word !== '--';
    at += displayLength || 1;
  }
  return kept;
}

/** A number stays in the action as a placeholder, because `tool limit` may read what `tool limit 5` sets. */
function withAnyNumbers(words: string[]): string[] {
  return words.map((word, index) => {
    const previous = index > 1 ? (words[index - 1] ?? '') : '';
    const isDetail = isLongFlag(previous) ? !changesAction(previous, false) : PLAIN_WORD.test(previous);
    return isDetail && NUMBER.test(word) ? ANY_NUMBER : word;
  });
}

/** An agent may put anything in a scratch file unasked, so its name says nothing, unless it has a word such as `prod`. */
function withAnyScratchFiles(words: string[], isScratchFile: (word: string) => boolean): string[] {
  return words.map((word, index) => {
    const flag = words[index - 1] ?? '';
    const isDetail =
      isLongFlag(flag) &&
      !changesAction(flag, false) &&
      !changesAction(`--${baseName(word.replaceAll('\\', '/'))}`, true);
    return isDetail && isScratchFile(word) ? ANY_SCRATCH_FILE : word;
  });
}

/**
 * The action of a command whose table does not say where its action ends. Every word that could be a verb is kept, and
 * so is every flag but a few that only change the output. A line that names a change or a secret has no action.
 */
export function unlistedAction(
  argv: Argument[],
  runsScript: boolean,
  isScratchFile: (word: string) => boolean,
): string[] | undefined {
  if (argv.some(({ computed }) => computed)) return undefined;
  const words = argv.map(({ text }) => text).filter((word) => !QUIET_SWITCH.test(word));
  const isChange = (word: string) => namesChange(SCRIPT.test(word) ? withoutScriptSuffix(word) : word);
  if (words.some((word, index) => isChange(word) || (index > 0 && namesSecret(word)))) return undefined;

  const verbAt = readingVerbAt(words, runsScript);
  const kept = verbAt < 0 ? words : [...words.slice(0, verbAt + 1), ...withoutReadDetails(words.slice(verbAt))];
  return argv.some(({ text, isGlob }) => isGlob && kept.includes(text))
    ? undefined
    : withAnyScratchFiles(withAnyNumbers(kept), isScratchFile);
}
