import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { z } from 'zod';
import { invalid, localizedOf } from '../../../shared/errors.ts';
import { parseInput } from '../../../shared/input.ts';
import { jsonFault } from '../../../shared/json-faults.ts';
import { msg, type Message } from '../../../shared/messages/index.ts';
import { MOST_IMPORTED_RULES } from '../../../shared/rule-import.ts';

/** A file's text without its byte order mark. */
export function textOfFile(text: string): string {
  if (/[\0\uFFFD]/.test(text)) throw invalid(msg('error.import.notUtf8'));
  if (text.trim() === '') throw invalid(msg('error.import.empty'));
  return text.replace(/^\uFEFF/, '');
}

/** Parses one rule of a file, or names its line and the field at fault. */
export function parseEntry<Schema extends z.ZodType>(schema: Schema, entry: unknown, line: number): z.output<Schema> {
  try {
    return parseInput(schema, entry);
  } catch (error) {
    throw invalid(msg('rules.at_line', { line, problem: localizedOf(error) }));
  }
}

/** A name without its letter case or separators: `ResourcePrefix` and `resource_prefix` are one. */
export const plainName = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');

export interface Field {
  name: string;
  value: Node;
}

export type Fields = Map<string, Field>;

/** JSON as people save it, with comments and trailing commas, that can say where a fault lies. */
export class JsonDocument {
  readonly root: Node;
  readonly #text: string;
  readonly #lineStarts: number[];

  constructor(text: string) {
    this.#text = text;
    this.#lineStarts = [0, ...Array.from(this.#text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    const errors: ParseError[] = [];
    const root = this.#parse(errors);
    const [first] = errors;
    if (first || !root) {
      const fault = jsonFault(first && printParseErrorCode(first.error));
      throw this.fault(first ?? { offset: 0 }, msg('error.import.syntax', { fault }));
    }
    this.root = root;
  }

  #parse(errors: ParseError[]) {
    try {
      return parseTree(this.#text, errors, { allowTrailingComma: true });
    } catch (error) {
      throw error instanceof RangeError ? invalid(msg('error.import.tooDeep')) : error;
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

  fault(place: { offset: number }, message: Message) {
    const line = this.lineOf(place);
    return invalid(
      msg('error.import.atPosition', { line, column: place.offset - (this.#lineStarts[line - 1] ?? 0) + 1, message }),
    );
  }

  /** An object's fields by their plain names. A repeated name is a fault, since either reading could drop a deny. */
  fields(node: Node, what: Message | string): Fields {
    if (node.type !== 'object') throw this.fault(node, msg('error.import.notObject', { what }));
    const fields = new Map<string, Field>();
    for (const [key, value] of (node.children ?? []).map(({ children = [] }) => children)) {
      if (!key || !value) continue;
      const name = String(key.value);
      if (fields.has(plainName(name))) throw this.fault(key, msg('error.import.duplicateField', { name }));
      fields.set(plainName(name), { name, value });
    }
    return fields;
  }

  items({ name, value }: Field, limit = MOST_IMPORTED_RULES): Node[] {
    if (value.type === 'null') return [];
    if (value.type !== 'array') throw this.fault(value, msg('error.import.notList', { name }));
    const items = value.children ?? [];
    if (items.length > limit) throw this.fault(value, msg('error.import.tooManyEntries', { name, limit }));
    return items;
  }
}
