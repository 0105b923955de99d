import gitignore, { type Ignore } from 'ignore';
import { baseName, parentOf } from '../../../shared/paths.ts';
import { repositoryAround, type Disk, type EntryKind } from '../machine.ts';
import { joinPath } from '../paths.ts';
import { fitsAny, type Search } from './search.ts';

const ignore = gitignore.default;

const MOST_IGNORE_FILES = 500;

/** The innermost first. */
type Ignores = { folder: string; rules: Ignore }[];

/** Compiles each text once, since compiling costs far more than matching. */
export class IgnoreFiles {
  readonly #byText = new Map<string, Ignore>();

  compile(text: string): Ignore {
    const rules = this.#byText.get(text) ?? ignore({ ignorecase: false }).add(text);
    if (this.#byText.size >= MOST_IGNORE_FILES) this.#byText.clear();
    this.#byText.set(text, rules);
    return rules;
  }
}

function isIgnored(path: string, ignores: Ignores): boolean {
  for (const { folder, rules } of ignores) {
    const relative = path.slice(folder.length + 1);
    if (!ignore.isPathValid(relative)) return false;
    const { ignored, unignored } = rules.test(relative);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Says which paths one search reaches. It rereads the ignore files, but only those above the paths asked about. */
export class SearchFilter {
  readonly #root: string;
  readonly #search: Search;
  readonly #disk: Disk;
  readonly #files: IgnoreFiles;
  readonly #repository?: string;
  readonly #ignores = new Map<string, Ignores | undefined>();
  readonly #entered = new Map<string, boolean>();

  constructor(root: string, search: Search, disk: Disk, files: IgnoreFiles) {
    this.#root = root;
    this.#search = search;
    this.#disk = disk;
    this.#files = files;
    this.#repository = search.obeysGitignore ? repositoryAround(root, disk) : undefined;
  }

  /** `path` lies beneath the root. */
  reaches(path: string, kind: EntryKind): boolean {
    const { names, skips, hidden } = this.#search;
    const name = baseName(path);
    const isAskedFor = fitsAny(names, name);
    if (kind === 'folder' ? skips?.includes(name) : kind === 'file' && isAskedFor === false) return false;
    if (!this.#enters(parentOf(path))) return false;
    // A name that is asked for is read even if it is hidden or ignored.
    if (isAskedFor) return true;
    if (!hidden && name.startsWith('.')) return false;
    return !isIgnored(kind === 'folder' ? `${path}/` : path, this.#ignoresIn(parentOf(path)) ?? []);
  }

  #enters(folder: string): boolean {
    if (folder.length <= this.#root.length) return true;
    const isEntered = this.#entered.get(folder) ?? this.reaches(folder, 'folder');
    this.#entered.set(folder, isEntered);
    return isEntered;
  }

  /** Nothing where ignore files cannot be relied on. */
  #ignoresIn(folder: string): Ignores | undefined {
    if (!this.#repository) return undefined;
    if (!this.#ignores.has(folder)) this.#ignores.set(folder, this.#readIgnores(folder));
    return this.#ignores.get(folder);
  }

  #readIgnores(folder: string): Ignores | undefined {
    const text = (name: string) => this.#disk.text(joinPath(folder, name));
    const above = folder === this.#repository ? [] : this.#ignoresIn(parentOf(folder));
    // An ignored folder is still searched when it is named.
    if (!above || isIgnored(`${folder}/`, above)) return undefined;
    // ripgrep's own ignore files outrank git's, and can bring back what it leaves out.
    if (['.ignore', '.rgignore'].some((name) => text(name).includes('!'))) return undefined;
    // The rules of a repository do not apply in another one inside it.
    const inherited = this.#disk.kind(joinPath(folder, '.git')) ? [] : above;
    const own = text('.gitignore');
    return own === '' ? inherited : [{ folder, rules: this.#files.compile(own) }, ...inherited];
  }
}
