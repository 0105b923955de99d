import { RowSet } from './row-set.ts';

// The stored form, little-endian:
//   count      u32
//   ends       count × (u32 where the term ends in `terms`, u32 where its rows end in `rows`)
//   rows       for each term a list of u16, or a bitmap where that is no longer
//   terms      UTF-8, with a line feed before and after each
const COUNT_BYTES = 4;
const ENDS_BYTES = 8;

const bytesFor = (rows: readonly number[]) => Math.min(rows.length * 2, RowSet.BYTES);

/** The distinct terms of a segment, and the rows that hold each. No term holds a line feed. */
export class DictionaryBuilder {
  readonly #rowsOf = new Map<string, number[]>();

  /** Rows come in ascending order. */
  add(term: string, row: number) {
    const rows = this.#rowsOf.get(term);
    if (!rows) this.#rowsOf.set(term, [row]);
    else if (rows.at(-1) !== row) rows.push(row);
  }

  encode(): Buffer {
    const rowsStart = COUNT_BYTES + this.#rowsOf.size * ENDS_BYTES;
    const head = Buffer.alloc(this.#rowsOf.values().reduce((sum, rows) => sum + bytesFor(rows), rowsStart));
    let [at, termEnd, rowsEnd] = [head.writeUInt32LE(this.#rowsOf.size), 0, rowsStart];
    for (const [term, rows] of this.#rowsOf) {
      const size = bytesFor(rows);
      rows.forEach((row, index) => {
        const byte = rowsEnd + (row >> 3);
        if (size === RowSet.BYTES) head[byte] = (head[byte] ?? 0) | (1 << (row & 7));
        else head.writeUInt16LE(row, rowsEnd + index * 2);
      });
      termEnd += 1 + Buffer.byteLength(term);
      rowsEnd += size;
      at = head.writeUInt32LE(rowsEnd, head.writeUInt32LE(termEnd, at));
    }
    return Buffer.concat([head, Buffer.from(['', ...this.#rowsOf.keys(), ''].join('\n'))]);
  }
}

/**
 * Finds a text inside any term by reading them all. A log repeats itself, so that is little to read, and unlike
 * an n-gram index it has no shortest search and no false candidates to check.
 */
export class Dictionary {
  readonly #view: DataView;
  readonly #count: number;
  /** One character for each byte: that needs no decoding, and UTF-8 matches only at whole characters. */
  readonly #terms: string;

  constructor(bytes: Buffer) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#count = this.#view.getUint32(0, true);
    this.#terms = bytes.toString('latin1', this.#rowsEnd(this.#count - 1));
  }

  /** The rows that hold any of these terms, whole. */
  rowsWith(...terms: string[]): RowSet {
    const rows = new RowSet();
    for (const term of terms) this.#collect(`\n${term}\n`, rows);
    return rows;
  }

  /** Takes out of `rows` those in which no term contains the text. */
  keepContaining(rows: RowSet, text: string) {
    const found = new RowSet();
    this.#collect(text, found, rows);
    rows.intersect(found);
  }

  #termEnd(index: number) {
    return this.#view.getUint32(COUNT_BYTES + index * ENDS_BYTES, true);
  }

  #rowsEnd(index: number) {
    if (index < 0) return COUNT_BYTES + this.#count * ENDS_BYTES;
    return this.#view.getUint32(COUNT_BYTES + index * ENDS_BYTES + 4, true);
  }

  /** Stops once it has all the `wanted` rows, which for a common letter takes only a few terms. */
  #collect(text: string, into: RowSet, wanted?: RowSet) {
    const needle = Buffer.from(text).toString('latin1');
    let index = 0;
    for (let at = this.#terms.indexOf(needle); at >= 0; at = this.#terms.indexOf(needle, this.#termEnd(index))) {
      while (this.#termEnd(index) <= at) index++;
      const [start, end] = [this.#rowsEnd(index - 1), this.#rowsEnd(index)];
      if (end - start < RowSet.BYTES) {
        for (let offset = start; offset < end; offset += 2) into.add(this.#view.getUint16(offset, true));
      } else {
        into.addBitmap(this.#view, start);
        if (wanted && into.covers(wanted)) return;
      }
    }
  }
}
