import type { Disk } from './machine.ts';

const MOST_RESULTS = 200;
/** Some disks keep times in steps of this size, so a second change within it would not show. */
const COARSEST_TIME_MS = 2000;

/** Keeps what was worked out from a disk for as long as everything that was looked at stays as it was. */
export class DiskMemo<Result> {
  readonly #disk: Disk;
  readonly #kept = new Map<string, { result: Result; checks: (() => boolean)[] }>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  get(key: string, work: (disk: Disk) => Result): Result {
    const kept = this.#kept.get(key);
    if (kept?.checks.every((isUnchanged) => isUnchanged())) return kept.result;

    const disk = this.#disk;
    const checks = new Map<string, () => boolean>();
    function watchKind(path: string) {
      const kind = disk.kind(path);
      if (!checks.has(path)) checks.set(path, () => disk.kind(path) === kind);
      return kind;
    }
    function watchContents(path: string) {
      const changedAt = disk.stats(path)?.ctimeMs;
      const isSettled = changedAt === undefined || Date.now() - changedAt > COARSEST_TIME_MS;
      checks.set(path, () => isSettled && disk.stats(path)?.ctimeMs === changedAt);
      return path;
    }
    const result = work({
      kind: watchKind,
      stats: (path) => disk.stats(watchContents(path)),
      linkTarget: (path) => disk.linkTarget(watchContents(path)),
      text: (path) => disk.text(watchContents(path)),
      list: (path) => disk.list(watchContents(path)),
    });
    if (this.#kept.size >= MOST_RESULTS) this.#kept.clear();
    this.#kept.set(key, { result, checks: [...checks.values()] });
    return result;
  }
}
