// Knows the secret and control paths of the folders that confined commands can reach.
import type { PathWildcards } from '../../shared/effect.ts';
import { baseName, parentOf } from '../../shared/paths.ts';
import { pathMayFit } from '../chain/path-wildcards.ts';
import type { Disk } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import { FolderIndex } from './folder-index.ts';
import { protectedIn, type Find } from './protected-paths.ts';
import { confirmedGitFolders, storedInGit } from './repositories.ts';

/** A project is followed whatever its size. A folder that a rule allows is left closed past this many folders. */
const MOST_OTHER_FOLDERS = 5000;
const MOST_INDEXES = 64;

export class Survey {
  readonly #disk: Disk;
  readonly #indexes = new Map<string, FolderIndex>();
  readonly #stored = new Map<string, { files: string; index?: number; paths: string[] }>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** Nothing for a folder that is too large to follow. */
  async index(root: string, isProject: boolean): Promise<FolderIndex | undefined> {
    const key = `${isProject} ${root}`;
    const index = this.#indexes.get(key) ?? new FolderIndex(root, isProject ? Infinity : MOST_OTHER_FOLDERS);
    // Moved to the end, so that the least recently used is the first.
    this.#indexes.delete(key);
    this.#indexes.set(key, index);
    return (await index.refresh()) ? index : undefined;
  }

  /** Lets go of the oldest indexes. Call it only while no command is starting or running. */
  trim(): void {
    for (const [key, index] of [...this.#indexes].slice(0, -MOST_INDEXES)) {
      index.close();
      this.#indexes.delete(key);
    }
  }

  /** Those of `secrets` that git already has. Git is asked again only when a file, or a new file's standing, may differ. */
  async storedInGit(checkout: string, secrets: string[]): Promise<string[]> {
    const folders = secrets.length > 0 ? confirmedGitFolders(checkout, this.#disk) : undefined;
    if (!folders) return [];
    const files = JSON.stringify(secrets.map((path) => [path, this.#disk.stats(path)?.ctimeMs]));
    const index = this.#disk.stats(joinPath(folders.own, 'index'))?.ctimeMs;
    const kept = this.#stored.get(checkout);
    const ask = async () => {
      const paths = await storedInGit(checkout, secrets);
      this.#stored.set(checkout, { files, index, paths });
      return paths;
    };
    if (kept?.files !== files) return ask();
    // A file that was committed since can wait for the next command, and the index changes too often to wait for git.
    if (kept.index !== index) void ask();
    return kept.paths;
  }

  close(): void {
    for (const index of this.#indexes.values()) index.close();
    this.#indexes.clear();
  }
}

export const findsIn = (index: FolderIndex): Find[] =>
  index.find('protected', protectedIn(baseName(index.root) === '.git' ? parentOf(index.root) : index.root));

/** The outermost paths that fit a rule's wildcards. */
export const matchesIn = (index: FolderIndex, pattern: PathWildcards): string[] =>
  index.find(JSON.stringify(pattern), ({ path, entries }) => {
    if (pathMayFit(pattern, path)) return path === index.root ? [path] : [];
    return entries.map(({ name }) => joinPath(path, name)).filter((each) => pathMayFit(pattern, each));
  });
