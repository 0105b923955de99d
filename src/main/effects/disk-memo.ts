import { TupleMap } from '../../shared/tuple-map.ts';
import { DiskWatch } from './disk-watch.ts';
import type { Disk } from './machine.ts';

const MOST_RESULTS = 200;

/** Caches what was computed from a disk until something that it read has changed. */
export class DiskMemo<Result> {
  readonly #disk: Disk;
  readonly #kept = new TupleMap<{ result: Result; watch: DiskWatch }>(MOST_RESULTS);

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** `view` is the same disk behind a cache, which makes the check for changes cheaper. */
  get(key: readonly unknown[], work: (disk: Disk) => Result, view = this.#disk): Result {
    const kept = this.#kept.get(key);
    if (kept && !kept.watch.hasChanged(view)) return kept.result;
    const watch = new DiskWatch({ noticesFiles: true });
    const result = work(watch.recording(this.#disk));
    this.#kept.set(key, { result, watch });
    return result;
  }
}
