import gitignore, { type Ignore } from 'ignore';
import { baseName, mayBeWithin, parentOf, segmentsOf } from '../../shared/paths.ts';
import { fitsName } from './globs.ts';
import { repositoryAround, type Disk, type Relocation } from './machine.ts';
import { joinPath } from './paths.ts';
import { isSecretToRead, mayBeTokenFile } from './secret-files.ts';
import { isSecretName, isSecretPlace, isTrickyName } from './sensitive-paths.ts';

/** How a program walks a folder. */
export interface Search {
  hidden: boolean;
  /** It reads only files whose name fits one of these. */
  names?: string[];
  /** It skips folders of these names. */
  skips?: string[];
  obeysGitignore?: boolean;
  followsLinks?: boolean;
  /** The paths that it finds are handed to another program as arguments. */
  becomesWords?: boolean;
}

const ignore = gitignore.default;

const MOST_FOLDERS = 5000;
const MOST_FINDS = 10;
/** Not searched for secrets: they are large, and hold other people's test keys. */
const UNSEARCHED_FOLDERS = new Set(['node_modules', '.git', '.venv', 'site-packages', '__pycache__']);

const BUILT_FOLDER = /^(node_modules|\.?venv|vendor|target|dist|build|\.next)$/;

interface Finds {
  secrets: string[];
  links: string[];
  /** A path would be taken for a flag, or for another path, once it is an argument. */
  hasTrickyName: boolean;
}

type Ignores = { folder: string; rules: Ignore }[];

function withIgnoreFile(ignores: Ignores | undefined, folder: string, disk: Disk, has: (name: string) => boolean) {
  if (!ignores) return undefined;
  // ripgrep's own ignore files outrank git's, and can bring back what it leaves out.
  if (['.ignore', '.rgignore'].some((name) => has(name) && disk.text(joinPath(folder, name)).includes('!')))
    return undefined;
  if (!has('.gitignore')) return ignores;
  return [{ folder, rules: ignore({ ignorecase: false }).add(disk.text(joinPath(folder, '.gitignore'))) }, ...ignores];
}

function ignoresAbove(root: string, disk: Disk): Ignores | undefined {
  const repository = repositoryAround(root, disk);
  if (!repository) return undefined;
  if (repository === root) return [];
  const parent = parentOf(root);
  const ignores = withIgnoreFile(
    ignoresAbove(parent, disk),
    parent,
    disk,
    (name) => disk.kind(joinPath(parent, name)) === 'file',
  );
  // An ignored folder is still searched when it is named.
  return ignores && isIgnored(`${root}/`, ignores) ? undefined : ignores;
}

function isIgnored(path: string, ignores: Ignores): boolean {
  for (const { folder, rules } of ignores) {
    const relative = path.slice(folder.length + 1);
    const { ignored, unignored } = ignore.isPathValid(relative)
      ? rules.test(relative)
      : { ignored: false, unignored: true };
    if (ignored || unignored) return ignored;
  }
  return false;
}

const fitsAny = (globs: string[] | undefined, name: string) => globs?.some((glob) => fitsName(glob, name));

/** Whether a search of `root` would reach a path beneath it. A missing path counts as a file if it has an extension. */
export function searchReaches(path: string, root: string, search: Search, disk: Disk): boolean {
  const name = baseName(path);
  const kind = disk.kind(path) ?? (/.\./.test(name) ? 'file' : 'folder');
  if (kind === 'file' && fitsAny(search.names, name) === false) return false;
  const names = segmentsOf(path.slice(root.length));
  const folders = kind === 'folder' ? names : names.slice(0, -1);
  const isHidden = (each: string) => !search.hidden && each.startsWith('.') && !fitsAny(search.names, each);
  return !names.some(isHidden) && !folders.some((each) => search.skips?.includes(each));
}

/** Lists folders as a search of `root` sees them: it does not enter a dependency folder that git ignores. */
export const listingFor = (search: Search, root: string, disk: Disk) => (folder: string) => {
  const mayBeSkipped = search.obeysGitignore && folder !== root && BUILT_FOLDER.test(baseName(folder));
  const isSkipped = mayBeSkipped && ignoresAbove(root, disk) && isIgnoredFolder(folder, disk);
  return isSkipped ? [] : disk.list(folder);
};

function isIgnoredFolder(folder: string, disk: Disk): boolean {
  const parent = parentOf(folder);
  const has = (name: string) => disk.kind(joinPath(parent, name)) === 'file';
  const ignores = withIgnoreFile(ignoresAbove(parent, disk), parent, disk, has);
  return ignores !== undefined && isIgnored(`${folder}/`, ignores);
}

/** The secret files that a search would read, and the links that it would follow. Nothing if the folder is too large to scan. */
export function scanForSecrets(
  root: string,
  search: Search,
  disk: Disk,
  relocations: Relocation[] = [],
): Finds | undefined {
  const finds: Finds = { secrets: [], links: [], hasTrickyName: false };
  const queue = [{ folder: root, above: search.obeysGitignore ? ignoresAbove(root, disk) : undefined }];
  for (const { folder, above } of queue) {
    const entries = disk.list(folder);
    const ignores = withIgnoreFile(above, folder, disk, (wanted) => entries.some(({ name }) => name === wanted));
    // Only in these can a whole path be secret, and testing each file's would be slow.
    const mayHoldSecrets =
      /\/\.|\/(config|secrets)$/i.test(folder) ||
      isSecretPlace(folder) ||
      relocations.some(({ path }) => mayBeWithin(folder, path) || parentOf(path) === folder);
    for (const { name, kind } of entries) {
      const path = joinPath(folder, name);
      // A name that is asked for is read even if it is hidden or ignored.
      const isAskedFor = fitsAny(search.names, name);
      const isSkipped = () =>
        (kind === 'folder' && search.skips?.includes(name)) ||
        (!isAskedFor &&
          ((!search.hidden && name.startsWith('.')) ||
            (ignores && isIgnored(kind === 'folder' ? `${path}/` : path, ignores))));

      if (search.becomesWords && (isTrickyName(name) || (folder === root && name.startsWith('-'))) && !isSkipped()) {
        finds.hasTrickyName = true;
      }
      if (kind === 'folder') {
        if (name === '.git' && search.hidden && fitsAny(search.names, 'config') !== false && !isSkipped()) {
          const config = joinPath(path, 'config');
          if (isSecretToRead(config, disk)) finds.secrets.push(config);
        }
        if (!UNSEARCHED_FOLDERS.has(name) && !isSkipped()) queue.push({ folder: path, above: ignores });
      } else if (kind === 'link') {
        if (search.followsLinks && !isSkipped()) finds.links.push(path);
      } else if (
        isAskedFor !== false &&
        (mayHoldSecrets || isSecretName(name) || mayBeTokenFile(name)) &&
        isSecretToRead(path, disk, relocations) &&
        !isSkipped()
      ) {
        if (finds.secrets.push(path) >= MOST_FINDS) return finds;
      }
    }
    if (queue.length > MOST_FOLDERS) return undefined;
  }
  return finds;
}
