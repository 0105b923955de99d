import type { Store } from '../../store/database.ts';
import type { AuditRow } from '../log.ts';
import { SEGMENT_ROWS } from './row-set.ts';
import { SegmentBuilder, type BuiltSegment, type Segment } from './segment.ts';
import { segmentNumbers, storedSegment } from './stored-segments.ts';

/**
 * The whole log as segments. One that is not stored is built from the log, so a query never misses an entry.
 *
 * SQLite's FTS5 is too slow here. With trigrams, on the benchmark's 1,000,000 rows, words of one or two characters (as in
 * Chinese) need a scan: 170 to 270 ms of CPU. It also adds 0.5 ms to each write, and 4 ms or more to each secure delete.
 */
export class LogIndex {
  readonly store: Store;
  readonly #save: (segment: BuiltSegment) => void;
  #growing?: SegmentBuilder;

  /** `save` is handed each full segment that had to be built. */
  constructor(store: Store, save: (segment: BuiltSegment) => void) {
    this.store = store;
    this.#save = save;
  }

  /** Newest first, from the segment with that number. */
  *segments(newest = Infinity): Generator<Segment> {
    for (const [age, number] of segmentNumbers(this.store).entries()) {
      if (number > newest) continue;
      yield age === 0 ? (this.#growing = this.#read(number)) : this.full(number);
    }
  }

  full(number: number): Segment {
    const stored = storedSegment(this.store, number);
    if (stored) return stored;
    const builder = this.#read(number);
    this.#save(builder.build());
    return builder;
  }

  /** Call it after entries have been removed. */
  forget() {
    this.#growing = undefined;
  }

  #read(number: number): SegmentBuilder {
    const builder = this.#growing?.number === number ? this.#growing : new SegmentBuilder(number);
    const rows = this.store.db.prepare<[number, number], AuditRow>(
      'SELECT * FROM audit WHERE id >= ? AND id < ? ORDER BY id',
    );
    for (const row of rows.iterate(builder.nextId, (number + 1) * SEGMENT_ROWS)) builder.add(row);
    return builder;
  }
}
