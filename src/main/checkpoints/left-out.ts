import gitignore, { type Ignore } from 'ignore';
import { baseName, parentOf } from '../../shared/paths.ts';
import { isAbsence, isRefusal, listFolder, readSmallFile, statOf } from './disk.ts';
import { MAX_INDEX_BYTES, gitFolderOf, trackedFolders } from './git-files.ts';

const ignore = gitignore.default;
const names = (list: string) => new Set(list.trim().split(/\s+/));

/** Only tools make folders of these names. */
const ALWAYS_GENERATED = names(`
  node_modules bower_components .pnpm-store .venv __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .gradle
  .next .nuxt .svelte-kit .turbo .parcel-cache .angular .dart_tool .terraform .stack-work .zig-cache DerivedData
`);
/** These may hold source, so they count as generated only where git ignores them. */
const OFTEN_GENERATED = names(`
  build _build .build dist dist-newstyle out .output target bin obj vendor deps Pods venv coverage htmlcov .nyc_output
  .cache .vite .yarn .expo .docusaurus storybook-static zig-out cmake-build-debug cmake-build-release
`);

const IGNORED_FOLDER_LIMIT = { files: 20_000, bytes: 500 * 2 ** 20 };

/** A build cannot make a database or a checkout again. */
const WORK = /\.(sqlite3?|db3?|duckdb)$|^\.git$/i;

/** Looks at the folder's own entries and at those of its `data` and `db` folders, since a walk would slow every call. */
function hasSignOfWork(folder: string): boolean {
  return [folder, `${folder}/data`, `${folder}/db`].some((each) => {
    try {
      return listFolder(each).some((name) => WORK.test(name));
    } catch (error) {
      if (isAbsence(error) || isRefusal(error)) return false;
      throw error;
    }
  });
}

/** Counts only files that would be recorded, and stops at the limit. */
function isOverLimit(folder: string, maxFileBytes: number): boolean {
  let [files, bytes] = [0, 0];
  const queue = [folder];
  for (const each of queue) {
    try {
      for (const name of listFolder(each)) {
        const stats = statOf(`${each}/${name}`);
        if (stats?.isDirectory() && !ALWAYS_GENERATED.has(name)) queue.push(`${each}/${name}`);
        if (stats?.isFile() && stats.size <= maxFileBytes) bytes += stats.size;
        if (++files > IGNORED_FOLDER_LIMIT.files || bytes > IGNORED_FOLDER_LIMIT.bytes) return true;
      }
    } catch (error) {
      if (!isAbsence(error) && !isRefusal(error)) throw error;
    }
  }
  return false;
}

/** Decides which folders one scan leaves out. A folder that holds a tracked file is never left out. */
export class LeftOutFolders {
  readonly #root: string;
  readonly #maxFileBytes: number;
  readonly #ignoreFiles = new Map<string, Ignore | undefined>();
  readonly #tracked = new Map<string, Set<string> | undefined>();

  constructor(root: string, maxFileBytes: number) {
    this.#root = root;
    this.#maxFileBytes = maxFileBytes;
  }

  reasonFor(folder: string): 'generated' | 'too_large' | undefined {
    const name = baseName(folder);
    const isGenerated = ALWAYS_GENERATED.has(name) || statOf(`${folder}/pyvenv.cfg`) !== undefined;
    if (!(isGenerated || this.#isIgnored(folder)) || this.#isTracked(folder)) return undefined;
    if (isGenerated) return 'generated';
    if (OFTEN_GENERATED.has(name)) return this.holdsWork(folder) ? undefined : 'generated';
    // A worktree or clone in an ignored folder is somebody's work, and its own rules apply inside it.
    if (statOf(`${folder}/.git`)) return undefined;
    return isOverLimit(folder, this.#maxFileBytes) ? 'too_large' : undefined;
  }

  /** Whether an ignored folder with a build folder's name is recorded all the same. A hidden one is a tool's cache. */
  holdsWork(folder: string): boolean {
    const name = baseName(folder);
    const mayHoldWork = OFTEN_GENERATED.has(name) && !name.startsWith('.');
    if (!mayHoldWork || !(hasSignOfWork(folder) || this.#isIgnoredOnlyWithParent(folder))) return false;
    return !isOverLimit(folder, this.#maxFileBytes);
  }

  /** Whether the folder is ignored only because its parent is, such as `data/out` under an ignored `data`. */
  #isIgnoredOnlyWithParent(folder: string): boolean {
    const parent = parentOf(folder);
    if (parent === this.#root || statOf(`${parent}/.git`) || !this.#isIgnored(parent)) return false;
    return ![...this.#above(folder)].some((each) => this.#rulesIn(each)?.ignores(`${baseName(folder)}/`));
  }

  #rulesIn(folder: string): Ignore | undefined {
    if (!this.#ignoreFiles.has(folder)) {
      const text = readSmallFile(`${folder}/.gitignore`)?.toString();
      const rules = text ? ignore({ ignorecase: false, allowRelativePaths: true }).add(text) : undefined;
      this.#ignoreFiles.set(folder, rules);
    }
    return this.#ignoreFiles.get(folder);
  }

  /** The folders above, nearest first, up to the nearest repository. */
  *#above(folder: string) {
    for (let each = parentOf(folder); ; each = parentOf(each)) {
      yield each;
      if (each === parentOf(each) || statOf(`${each}/.git`)) return;
    }
  }

  #isIgnored(folder: string): boolean {
    for (const each of this.#above(folder)) {
      const verdict = this.#rulesIn(each)?.test(`${folder.slice(each.length + 1)}/`);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
      if (each === this.#root && !OFTEN_GENERATED.has(baseName(folder))) break;
    }
    return false;
  }

  #isTracked(folder: string): boolean {
    const repository = [...this.#above(folder)].at(-1) ?? this.#root;
    if (!this.#tracked.has(repository)) {
      const gitFolder = gitFolderOf(repository);
      const index = gitFolder && readSmallFile(`${gitFolder}/index`, MAX_INDEX_BYTES);
      this.#tracked.set(repository, index ? trackedFolders(index) : new Set());
    }
    const tracked = this.#tracked.get(repository);
    return tracked ? tracked.has(folder.slice(repository.length + 1)) : !ALWAYS_GENERATED.has(baseName(folder));
  }
}
