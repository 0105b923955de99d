// The part of Starlark that rule files are written in: calls, texts, lists, `+` and names for them.
// Anything else is refused, since a loop or a function that was skipped could hold a deny.
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { clipped } from '../../../shared/visible.ts';

export type Value = string | null | Value[];

export interface Call {
  name: string;
  line: number;
  positional: Value[];
  named: Map<string, Value>;
}

interface Token {
  text: string;
  line: number;
}

const TOKEN =
  /\s+|#.*|\\\n|r?"""(?:\\[^]|[^\\])*?"""|r?'''(?:\\[^]|[^\\])*?'''|r?"(?:\\[^]|[^\\"\n])*"|r?'(?:\\[^]|[^\\'\n])*'|\w+|[^]/g;
const ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8}|[0-7]{1,3}|[^])/gi;
const ESCAPES: Partial<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
};
const MOST_DEPTH = 8;
const MOST_LENGTH = 100_000;

function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  for (const [text] of source.replace(/\r\n?/g, '\n').matchAll(TOKEN)) {
    if (!/^[\s#]|^\\\n/.test(text)) tokens.push({ text, line });
    line += text.split('\n').length - 1;
  }
  return tokens;
}

function unescaped(whole: string, escape: string): string {
  const code = /^[0-7]/.test(escape) ? parseInt(escape, 8) : parseInt(escape.slice(1), 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : (ESCAPES[escape] ?? whole);
}

class Parser {
  readonly #tokens: Token[];
  readonly #names = new Map<string, Value>([['None', null]]);
  #at = 0;

  constructor(source: string) {
    this.#tokens = tokensOf(source);
  }

  #peek = (ahead = 0) => this.#tokens[this.#at + ahead]?.text;

  #fault() {
    const token = this.#tokens[this.#at];
    if (!token) return invalid(msg('rules.starlark_end', { line: this.#tokens.at(-1)?.line ?? 1 }));
    return invalid(msg('rules.starlark', { line: token.line, found: clipped(token.text, 40) }));
  }

  #take(text: string): boolean {
    const isNext = this.#peek() === text;
    if (isNext) this.#at++;
    return isNext;
  }

  #items(closing: string, read: () => void) {
    while (!this.#take(closing)) {
      read();
      if (!this.#take(',') && this.#peek() !== closing) throw this.#fault();
    }
  }

  #operand(depth: number): Value {
    if (depth < MOST_DEPTH && this.#take('[')) {
      const list: Value[] = [];
      this.#items(']', () => list.push(this.#value(depth + 1)));
      return list;
    }
    const token = this.#peek() ?? '';
    const [, raw, , text] = /^(r?)("""|'''|"|')([^]*)\2$/.exec(token) ?? [];
    const value = text === undefined ? this.#names.get(token) : raw ? text : text.replace(ESCAPE, unescaped);
    if (value === undefined) throw this.#fault();
    this.#at++;
    return value;
  }

  #value(depth = 0): Value {
    let value = this.#operand(depth);
    while (this.#take('+')) {
      const next = this.#operand(depth);
      if (typeof value === 'string' && typeof next === 'string') value += next;
      else if (Array.isArray(value) && Array.isArray(next)) value = [...value, ...next];
      else throw this.#fault();
      if (value.length > MOST_LENGTH) throw this.#fault();
    }
    return value;
  }

  *calls(): Generator<Call> {
    for (let token = this.#tokens[0]; token; token = this.#tokens[this.#at]) {
      const next = this.#peek(1);
      if (!/^[a-z_]\w*$/i.test(token.text) || (next !== '=' && next !== '(')) throw this.#fault();
      this.#at += 2;
      if (next === '=') {
        this.#names.set(token.text, this.#value());
        continue;
      }
      const call: Call = { name: token.text, line: token.line, positional: [], named: new Map() };
      this.#items(')', () => {
        const name = this.#peek(1) === '=' ? this.#peek() : undefined;
        if (name === undefined) return void call.positional.push(this.#value());
        if (call.named.has(name)) throw this.#fault();
        this.#at += 2;
        call.named.set(name, this.#value());
      });
      this.#take(';');
      yield call;
    }
  }
}

export const callsIn = (source: string) => new Parser(source).calls();
