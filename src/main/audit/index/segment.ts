import { toEntry, type AuditRow } from '../log.ts';
import { countAnswer, type Streaks } from './answers.ts';
import { Dictionary, DictionaryBuilder } from './dictionary.ts';
import { RowSet, SEGMENT_ROWS } from './row-set.ts';
import { facetsOf, textOf, wordsOf, type Query } from './terms.ts';

/** Stored apart, so that a query reads only those it needs. */
export type PartName = 'facets' | 'words' | 'times' | 'streaks';

export interface SegmentSpan {
  number: number;
  earliest: number;
  latest: number;
}

/** The index of one run of entries. */
export interface Segment extends SegmentSpan {
  part(name: PartName): Buffer;
}

export interface BuiltSegment extends SegmentSpan {
  parts: Record<PartName, Uint8Array>;
}

const TIME_BYTES = 8;

/** A segment in memory, which grows with the log. */
export class SegmentBuilder implements Segment {
  readonly number: number;
  earliest = Number.MAX_SAFE_INTEGER;
  latest = 0;
  /** The first id that it has not seen. */
  nextId: number;
  readonly #facets = new DictionaryBuilder();
  readonly #words = new DictionaryBuilder();
  readonly #times = Buffer.alloc(SEGMENT_ROWS * TIME_BYTES);
  readonly #streaks: Streaks = {};
  #encoded: Partial<Record<PartName, Buffer>> = {};

  constructor(number: number) {
    this.number = number;
    this.nextId = number * SEGMENT_ROWS;
  }

  add(stored: AuditRow) {
    const [entry, row] = [toEntry(stored), stored.id % SEGMENT_ROWS];
    for (const term of facetsOf(stored.company_id, entry)) this.#facets.add(term, row);
    for (const word of wordsOf(textOf(entry))) this.#words.add(word, row);
    this.#times.writeDoubleLE(stored.at, row * TIME_BYTES);
    countAnswer(this.#streaks, stored.company_id, entry);
    this.earliest = Math.min(this.earliest, stored.at);
    this.latest = Math.max(this.latest, stored.at);
    this.nextId = stored.id + 1;
    this.#encoded = {};
  }

  part(name: PartName): Buffer {
    if (name === 'times') return this.#times;
    if (name === 'streaks') return Buffer.from(JSON.stringify(this.#streaks));
    return (this.#encoded[name] ??= (name === 'facets' ? this.#facets : this.#words).encode());
  }

  build(): BuiltSegment {
    const { number, earliest, latest } = this;
    const [facets, words, streaks] = [this.part('facets'), this.part('words'), this.part('streaks')];
    return { number, earliest, latest, parts: { facets, words, streaks, times: this.#times } };
  }
}

/** Returns the function that gives a row's time. */
export function timesOf(segment: Segment): (row: number) => number {
  const { buffer, byteOffset } = segment.part('times');
  const view = new DataView(buffer, byteOffset);
  return (row) => view.getFloat64(row * TIME_BYTES, true);
}

/** Exactly the rows that meet the query, last first. It may reorder the query's words. */
export function matchingRows(segment: Segment, { facets, words, from, to }: Query): number[] {
  if (segment.latest < from || segment.earliest >= to) return [];
  const byFacet = new Dictionary(segment.part('facets'));
  const [rows = new RowSet(), ...others] = facets.map((group) => byFacet.rowsWith(...group));
  for (const other of others) rows.intersect(other);

  if (rows.isEmpty) return [];

  let byWord: Dictionary | undefined;
  for (const [place, word] of words.entries()) {
    (byWord ??= new Dictionary(segment.part('words'))).keepContaining(rows, word);
    if (!rows.isEmpty) continue;
    // The word that ruled this segment out will likely rule out the next, so it is tried first there.
    words.unshift(...words.splice(place, 1));
    return [];
  }

  if (segment.earliest >= from && segment.latest < to) return rows.rows();
  const timeOf = timesOf(segment);
  return rows.rows().filter((row) => timeOf(row) >= from && timeOf(row) < to);
}
