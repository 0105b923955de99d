// Knows the secret and control paths of the folders that confined commands can reach.
import type { PathWildcards } from '../../shared/effect.ts';
import { baseName, parentOf } from '../../shared/paths.ts';
import { pathMayFit } from '../chain/path-wildcards.ts';
import type { Disk } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import { wildcardMatches } from '../effects/search/scans.ts';
import { FolderIndexes, type FolderIndex } from '../effects/folder-index.ts';
import { protectedIn, type Find } from './protected-paths.ts';
import { confirmedGitFolders, storedInGit } from './repositories.ts';

/** The most folders to index under a path that a rule allows; a larger one stays closed. Projects have no limit. */
const MOST_OTHER_FOLDERS = 5000;
const MOST_INDEXES = 64;

export class Survey {
  readonly #disk: Disk;
  readonly #indexes = new FolderIndexes(MOST_INDEXES);
  readonly #stored = new Map<string, { files: string; index?: number; paths: string[] }>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** Returns undefined for a folder that is too large to index. */
  index(root: string, isProject: boolean): Promise<FolderIndex | undefined> {
    return this.#indexes.get(root, isProject ? Infinity : MOST_OTHER_FOLDERS);
  }

  /** Closes the oldest indexes. Call it only while no command is starting or running. */
  trim(): void {
    this.#indexes.trim();
  }

  /** The `secrets` whose contents git already has. Cached until one of the files or git's index changes. */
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
    // Refresh in the background, since the index changes too often to wait for git each time.
    if (kept.index !== index) void ask();
    return kept.paths;
  }

  close(): void {
    this.#indexes.trim(0);
  }
}

export const findsIn = (index: FolderIndex): Find[] =>
  index.find('protected', protectedIn(baseName(index.root) === '.git' ? parentOf(index.root) : index.root));

/** The outermost paths that fit a rule's wildcards. */
export const matchesIn = (index: FolderIndex, pattern: PathWildcards): string[] =>
  pathMayFit(pattern, index.root)
    ? [index.root]
    : index.find(JSON.stringify(pattern), wildcardMatches(pattern)).map(({ path }) => path);
