import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { invalid } from '../../../shared/errors.ts';
import { MOST_IMPORTED_RULES } from '../../../shared/rule-import.ts';

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: 'a comma is missing',
  ColonExpected: 'a colon is missing',
  ValueExpected: 'a value is missing',
  PropertyNameExpected: 'a name in double quotes is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end',
  UnexpectedEndOfString: 'a closing quote is missing',
  UnexpectedEndOfComment: 'a comment is not closed',
  InvalidEscapeCharacter: 'a backslash must be doubled, as in "C:\\\\Windows"',
  InvalidUnicode: 'a backslash must be doubled, as in "C:\\\\users"',
  InvalidSymbol: 'this is not JSON; names and text go in straight double quotes',
};

/** A name without its letter case or separators: `ResourcePrefix` and `resource_prefix` are one. */
export const plainName = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');

export interface Field {
  name: string;
  value: Node;
}

/** JSON as people save it, with comments and trailing commas, that can say where a fault lies. */
export class JsonDocument {
  readonly root: Node;
  readonly #text: string;
  readonly #lineStarts: number[];

  constructor(text: string) {
    this.#text = text.replace(/^\uFEFF/, '');
    if (/[\0\uFFFD]/.test(text)) throw invalid('The file is not UTF-8 text. Save it as UTF-8 and try again.');
    this.#lineStarts = [0, ...Array.from(this.#text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    const errors: ParseError[] = [];
    const root = this.#parse(errors);
    if (this.#text.trim() === '') throw invalid('The file is empty.');
    const [first] = errors;
    if (first || !root) {
      const fault = first && SYNTAX_FAULTS[printParseErrorCode(first.error)];
      throw this.fault(first ?? { offset: 0 }, `${fault ?? 'this is not valid JSON'}.`);
    }
    this.root = root;
  }

  #parse(errors: ParseError[]) {
    try {
      return parseTree(this.#text, errors, { allowTrailingComma: true });
    } catch (error) {
      throw error instanceof RangeError ? invalid('The file is nested too deeply to be a list of rules.') : error;
    }
  }

  lineOf({ offset }: { offset: number }): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  fault(place: { offset: number }, message: string) {
    const line = this.lineOf(place);
    return invalid(`Line ${line}, column ${place.offset - (this.#lineStarts[line - 1] ?? 0) + 1}: ${message}`);
  }

  /** An object's fields by their plain names. A repeated name is a fault, since either reading could drop a deny. */
  fields(node: Node, what: string): Map<string, Field> {
    if (node.type !== 'object') throw this.fault(node, `${what} must be an object, in { }.`);
    const fields = new Map<string, Field>();
    for (const [key, value] of (node.children ?? []).map(({ children = [] }) => children)) {
      if (!key || !value) continue;
      const name = String(key.value);
      if (fields.has(plainName(name))) throw this.fault(key, `"${name}" appears twice.`);
      fields.set(plainName(name), { name, value });
    }
    return fields;
  }

  items({ name, value }: Field): Node[] {
    if (value.type === 'null') return [];
    if (value.type !== 'array') throw this.fault(value, `"${name}" must be a list, in [ ].`);
    const items = value.children ?? [];
    if (items.length > MOST_IMPORTED_RULES)
      throw this.fault(value, `"${name}" has more than the limit of ${MOST_IMPORTED_RULES} entries.`);
    return items;
  }
}
