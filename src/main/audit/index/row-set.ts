/** Entries are indexed in runs of this many ids. The stored index depends on it. */
export const SEGMENT_ROWS = 4096;

export const segmentOf = (id: number) => Math.floor(id / SEGMENT_ROWS);

/** Some of a segment's rows, a bit for each. */
export class RowSet {
  static readonly BYTES = SEGMENT_ROWS / 8;
  readonly #bits = new Int32Array(SEGMENT_ROWS / 32);

  get isEmpty() {
    return this.#bits.every((bits) => bits === 0);
  }

  has(row: number) {
    return ((this.#bits[row >> 5] ?? 0) & (1 << row)) !== 0;
  }

  add(row: number) {
    this.#bits[row >> 5] = (this.#bits[row >> 5] ?? 0) | (1 << row);
  }

  /** Adds the rows of a stored bitmap. */
  addBitmap(view: DataView, offset: number) {
    const bits = this.#bits;
    for (let at = 0; at < bits.length; at++) bits[at] = (bits[at] ?? 0) | view.getInt32(offset + at * 4, true);
  }

  covers(other: RowSet) {
    return other.#bits.every((bits, at) => (bits & ~(this.#bits[at] ?? 0)) === 0);
  }

  intersect(other: RowSet) {
    const bits = this.#bits;
    for (let at = 0; at < bits.length; at++) bits[at] = (bits[at] ?? 0) & (other.#bits[at] ?? 0);
  }

  /** Last first. */
  rows(): number[] {
    const rows: number[] = [];
    for (let at = this.#bits.length - 1; at >= 0; at--) {
      for (let bits = this.#bits[at] ?? 0; bits !== 0;) {
        const highest = 31 - Math.clz32(bits);
        rows.push(at * 32 + highest);
        bits ^= 1 << highest;
      }
    }
    return rows;
  }
}
