import { unescape } from 'node:querystring';
import { unquotedLines } from './unquoted-lines.ts';
import { secretSpans, type Span } from './secret-patterns.ts';

const MASK = '[redacted]';
/** A piece of a secret this long is hidden anywhere. A shorter one is hidden only as a whole word. */
const PIECE_LENGTH = 8;
const SHORTEST_WORD = 4;
const WORD = /[^\s"'\\/=:&?,;|()…]+/g;

function masked(text: string, spans: Span[]): string {
  let [result, done] = ['', -1];
  for (const [start, end] of spans.toSorted(([first], [second]) => first - second)) {
    if (start > done) result += text.slice(Math.max(done, 0), start) + MASK;
    done = Math.max(done, end);
  }
  return result + text.slice(Math.max(done, 0));
}

/** Hides what looks like a credential. For whatever is stored, or shown outside the dialog. */
export const redact = (text: string) => masked(text, secretSpans(text));

// Host names are logged in lower case. Only ASCII is folded, since other letters can change their length.
const folded = (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

function piecesOf(secrets: string[]): Set<string> {
  const pieces = new Set<string>();
  const spellings = secrets.flatMap((secret) => [secret, unescape(secret), encodeURI(secret.toWellFormed())]);
  for (const secret of new Set(spellings.map(folded))) {
    for (let at = 0; at + PIECE_LENGTH <= secret.length; at++) pieces.add(secret.slice(at, at + PIECE_LENGTH));
    for (const [word] of secret.matchAll(WORD)) if (word.length >= SHORTEST_WORD) pieces.add(word);
  }
  return pieces;
}

function pieceSpans(text: string, pieces: Set<string>): Span[] {
  const spans: Span[] = [];
  for (let at = 0; at + PIECE_LENGTH <= text.length; at++) {
    if (pieces.has(text.slice(at, at + PIECE_LENGTH))) spans.push([at, at + PIECE_LENGTH]);
  }
  for (const { index, 0: word } of text.matchAll(WORD)) if (pieces.has(word)) spans.push([index, index + word.length]);
  return spans;
}

/**
 * `redact` for the texts of one request. A secret found in any of them is hidden in all, since the shell
 * analysis copies it without its label into paths and hosts, and re-quotes, splits and cuts it.
 */
export function redactorFor(texts: string[]): (text: string) => string {
  const found = new Map([...new Set(texts)].map((text) => [text, secretSpans(text)]));
  const secrets = [...found].flatMap(([text, spans]) => {
    if (spans.length === 0) return [];
    const whole = unquotedLines(text).flatMap((line) => secretSpans(line).map((span) => line.slice(...span)));
    return [...spans.map((span) => text.slice(...span)), ...whole];
  });
  const pieces = piecesOf(secrets);
  return (text) => {
    const spans = found.get(text) ?? secretSpans(text);
    return masked(text, pieces.size === 0 ? spans : [...spans, ...pieceSpans(folded(text), pieces)]);
  };
}
