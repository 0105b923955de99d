// The parts that the secret patterns share. Every repetition in a pattern is bounded or cannot restart inside itself, so
// that hostile text cannot make a search slow.

/** Patterns whose one group is the secret. They are tried only on a text that has one of the keywords. */
export interface PatternGroup {
  /** Without `^` or `$`, since it is also tried on several texts joined by line breaks. */
  keywords: RegExp;
  patterns: RegExp[];
}

export const anyCase = (source: string) => new RegExp(source, 'dgi');
export const exactCase = (source: string) => new RegExp(source, 'dg');

/** Escaped quotes, as in JSON or a nested command, count as quotes. */
export const QUOTE = String.raw`\\{0,3}["']`;

const QUOTED = String.raw`'\\''[^'\n]{1,4000}'\\''|\\"(?:[^"\\\n]|\\[^"]){1,4000}\\"|\$?'[^'\n]{0,4000}'|"(?:[^"\\\n]|\\.){0,4000}"`;
const BARE = String.raw`(?:[^\s"'&;|)\\]|\\[^"'n]|\\["'](?=\w))`;
/** Short and without spaces, since a quote after a bare part may instead close a string that began before the name. */
const JOINED_QUOTES = String.raw`'\\''|(?<=')\\'|"[^"\s,:}\]]{0,200}"|'[^'\s,:}\]]{0,200}'`;

/** A shell word, of quoted and bare parts. Put it last in a pattern, since backtracking into it is slow. */
export const VALUE = String.raw`(?:${QUOTED}|["']?${BARE})(?:(?<=["'])[\w!#%*+./=?@^~-]|(?<!["'])${BARE}|${JOINED_QUOTES}){0,8000}`;

/** A string in code or SQL. A space or comma after the quote means that the quote closes a string. */
export const STRING = String.raw`(?=${QUOTE}[^\s,)])${VALUE}`;

/** A shell word that can be read in only one way, and so may stand anywhere in a pattern. */
export const WORD = String.raw`(?:"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'|\\.|[^\s"'\\|;&<>]{1,2000}(?![^\s"'\\|;&<>])){1,12}`;

export const GAP = String.raw`(?:[ \t]|\\\n){1,20}`;

/** A word that is no flag or redirection. */
export const OPERAND = String.raw`(?![-<>#]|\d>)${VALUE}`;

/** Any words up to a later one of the same command. */
export const LATER = String.raw`(?=\s)(?:[^\n|;&]|(?<=\\)\n){0,300}?(?<=\s)`;
