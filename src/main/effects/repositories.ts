import { parentOf } from '../../shared/paths.ts';
import { isSameStamp, stampOf, type Stamp } from './disk-watch.ts';
import type { Disk } from './machine.ts';
import { joinPath } from './paths.ts';

const MOST_FOLDERS = 5000;

/** Does what `repositoryAround` does, but does not look for `.git` again in a folder that has not changed. */
export class RepositoryFinder {
  readonly #disk: Disk;
  readonly #withoutGit = new Map<string, Stamp>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** `view` is the same disk behind a cache. */
  around(path: string, view: Disk): string | undefined {
    for (let each = path; ; each = parentOf(each)) {
      if (this.#holdsGit(each, view)) return each;
      if (parentOf(each) === each) return undefined;
    }
  }

  #holdsGit(folder: string, view: Disk): boolean {
    const stats = view.stats(folder);
    if (!stats || isSameStamp(stats, this.#withoutGit.get(folder))) return false;
    const kind = view.kind(folder);
    if (kind === 'file') return false;
    const stamp = kind === 'folder' ? stampOf(folder, view) : undefined;
    const git = joinPath(folder, '.git');
    if (view.kind(git)) return true;
    if (!stamp) return false;
    // The cache may have looked for `.git` before it read the folder's time.
    if (this.#disk.kind(git)) return true;
    if (this.#withoutGit.size >= MOST_FOLDERS) this.#withoutGit.clear();
    this.#withoutGit.set(folder, stamp);
    return false;
  }
}
