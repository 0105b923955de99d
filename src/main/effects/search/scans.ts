// Runs in the search thread, and finds what a search of a folder tree would read.
import type { PathPattern, PathWildcards } from '../../../shared/effect.ts';
import { baseName, isWithin, mayBeWithin, parentOf } from '../../../shared/paths.ts';
import type { Match } from '../../chain/matching.ts';
import { mayHoldMatches, pathMayFit } from '../../chain/path-wildcards.ts';
import type { Finder } from '../folder-index.ts';
import type { Disk, Relocation } from '../machine.ts';
import { joinPath } from '../paths.ts';
import { usualPaths } from '../relocations.ts';
import { isSecretToRead, mayBeTokenFile } from '../secret-files.ts';
import { isSecret, isSecretName, isSecretPlace, isUnsafeAsArgument } from '../sensitive-paths.ts';
import { IgnoreFiles, SearchFilter } from './search-filter.ts';
import { fitsAny, likelyKind, type ScanQuery, type ScanResult, type SearchQuery } from './search.ts';
import { entriesOf, TreeWalker, type Entry } from './tree-walker.ts';

const MOST_SECRETS = 50;
const MOST_LINKS = 100;
/** Not searched for secrets: they are large, and hold other people's test keys. */
const UNSEARCHED_FOLDER = /\/(node_modules|\.git|\.venv|site-packages|__pycache__)(\/|$)/;
const BUILT_FOLDER = /\/(node_modules|\.?venv|vendor|target|dist|build|\.next)$/;

/** Goes by names alone, since an index does not notice a change to a file's contents. */
const possibleSecrets =
  (relocations: Relocation[]): Finder<Entry> =>
  (listing) => {
    const folder = listing.path;
    // Only in these can a whole path be secret, and testing each file's would be slow.
    const mayHoldSecrets =
      /\/\.|\/(config|secrets)$/i.test(folder) ||
      isSecretPlace(folder) ||
      relocations.some(({ path }) => mayBeWithin(folder, path) || parentOf(path) === folder);
    const hasSecretPath = (path: string) => isSecret(path) || usualPaths(path, relocations).length > 0;
    return entriesOf(listing, ({ name, kind }) =>
      kind === 'file'
        ? isSecretName(name) || mayBeTokenFile(name) || (mayHoldSecrets && hasSecretPath(joinPath(folder, name)))
        : kind === 'folder' && name === '.git',
    );
  };

const links: Finder<Entry> = (listing) => entriesOf(listing, ({ kind }) => kind === 'link');

const oddNames: Finder<Entry> = (listing) =>
  entriesOf(listing, ({ name }) => name[0] === '-' || isUnsafeAsArgument(name));

/** Finds the outermost paths that fit a rule's wildcards. */
export const wildcardMatches =
  (pattern: PathWildcards): Finder<Entry> =>
  (listing) =>
    pathMayFit(pattern, listing.path) || !mayHoldMatches(pattern, listing.path)
      ? []
      : entriesOf(listing, ({ name }) => pathMayFit(pattern, joinPath(listing.path, name)));

export class Scans {
  readonly #disk: Disk;
  readonly #walker: TreeWalker;
  readonly #ignoreFiles = new IgnoreFiles();

  constructor(disk: Disk) {
    this.#disk = disk;
    this.#walker = new TreeWalker(disk);
  }

  /** The secret files that a search would read, and the links that it would follow. */
  async scan(query: ScanQuery): Promise<ScanResult> {
    const { root, search, relocations, project = root } = query;
    const filter = new SearchFilter(root, search, this.#disk, this.#ignoreFiles);
    const isSearched = (folder: string) => !UNSEARCHED_FOLDER.test(folder.slice(root.length));
    const near = relocations.filter(({ path }) => mayBeWithin(path, project) || mayBeWithin(project, path));
    const { entries, isComplete } = await this.#walker.find(query, {
      finders: {
        [JSON.stringify(near)]: possibleSecrets(near),
        ...(search.followsLinks && { links }),
        ...(search.becomesWords && { oddNames }),
      },
      enters: (folder) => isSearched(folder) && filter.reaches(folder, 'folder'),
    });
    const reached = entries.filter(({ path, kind }) => isSearched(parentOf(path)) && filter.reaches(path, kind));

    const readsGitConfig = search.hidden && fitsAny(search.names, 'config') !== false;
    const files = reached.flatMap(({ path, kind }) =>
      kind === 'file' ? path : readsGitConfig && baseName(path) === '.git' ? joinPath(path, 'config') : [],
    );
    const secrets = [...new Set(files)].filter((path) => isSecretToRead(path, this.#disk, near)).sort();
    const followed = reached.flatMap(({ path, kind }) => (search.followsLinks && kind === 'link' ? path : [])).sort();
    const isTricky = ({ path }: Entry) =>
      isUnsafeAsArgument(baseName(path)) || (parentOf(path) === root && baseName(path).startsWith('-'));
    return {
      secrets: secrets.slice(0, MOST_SECRETS),
      links: followed.slice(0, MOST_LINKS),
      hasTrickyName: search.becomesWords === true && reached.some(isTricky),
      isComplete: isComplete && secrets.length <= MOST_SECRETS && followed.length <= MOST_LINKS,
    };
  }

  /** Whether a search reaches a path that a rule names. `maybe` if the folder is too large to tell. */
  async meets(query: SearchQuery & { pattern: PathPattern }): Promise<Match> {
    const { root, search, pattern } = query;
    const filter = new SearchFilter(root, search, this.#disk, this.#ignoreFiles);
    if ('paths' in pattern) {
      const isReached = (path: string) =>
        !isWithin(path, root) ||
        (!(BUILT_FOLDER.test(path) && !this.#disk.kind(path)) && filter.reaches(path, likelyKind(path, this.#disk)));
      return pattern.paths.some((path) => mayBeWithin(path, root) && isReached(path)) ? 'yes' : 'no';
    }
    const { entries, isComplete } = await this.#walker.find(query, {
      finders: { [JSON.stringify(pattern)]: wildcardMatches(pattern) },
      enters: (folder) =>
        mayHoldMatches(pattern, folder) && !pathMayFit(pattern, folder) && filter.reaches(folder, 'folder'),
    });
    if (entries.some(({ path, kind }) => filter.reaches(path, kind))) return 'yes';
    return isComplete ? 'no' : 'maybe';
  }
}
