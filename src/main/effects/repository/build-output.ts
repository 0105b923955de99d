// Deleting what a build can make again destroys no work.
import type { FileEffect } from '../../../shared/effect.ts';
import { baseName, parentOf, segmentsOf } from '../../../shared/paths.ts';
import { repositoryAround } from '../machine.ts';
import type { Place } from '../place.ts';
import { isSecretName } from '../sensitive-paths.ts';
import { listFromGit } from './git.ts';

/** Only a tool writes to these. */
const CACHE_NAME =
  /^(node_modules|__pycache__|\.(pytest|mypy|ruff)_cache|\.(next|nuxt|svelte-kit|turbo|parcel-cache|vite|nyc_output|tox|nox|eslintcache|DS_Store)|.*\.(py[co]|tsbuildinfo|egg-info))$/;
/** These are usually build output, but a person may keep something else there. */
const OUTPUT_NAME =
  /^(build|_build|\.build|dist|out|\.output|target|obj|coverage|htmlcov|storybook-static|playwright-report|test-results|\.?venv|\.gradle|cmake-build-\w+)$/;
const DATA_NAME =
  /\.(db|sqlite3?|duckdb|mdb|rdb|aof|ibd|dump|bak|csv|parquet|ckpt|pt|safetensors)$|^(PG_VERSION|WiredTiger|CURRENT)$/i;

export const isBuildName = (name: string) => CACHE_NAME.test(name) || OUTPUT_NAME.test(name);

export const areCacheNames = (names: string[] | undefined): names is string[] =>
  names !== undefined && names.length > 0 && names.every((name) => CACHE_NAME.test(name));

/** The names from the repository's top folder down to `path`. */
export function namesInRepository(path: string, { machine }: Place): string[] {
  const root = repositoryAround(parentOf(path), machine.disk);
  return root ? segmentsOf(path.slice(root.length)) : [];
}

/** git lists a repository inside the folder with a slash at its end. */
const isData = (path: string) =>
  path.endsWith('/') ||
  (!/(^|\/)(node_modules|site-packages)\//.test(path) &&
    (DATA_NAME.test(baseName(path)) || isSecretName(baseName(path))));

/**
 * Adds a look-up to a deletion that may remove only build output. It confirms that git ignores every file there, and
 * that none of them is data. `cacheNames` says that only files and folders of these names are deleted.
 */
export function withBuildOutputLookUp(effect: FileEffect, place: Place, cacheNames?: string[]): FileEffect {
  const { resource } = effect;
  const { disk, home } = place.machine;
  const names = namesInRepository(resource, place);
  const folder = cacheNames ? resource : repositoryAround(parentOf(resource), disk);
  const mayBeOutput = cacheNames ? repositoryAround(resource, disk) !== undefined : names.some(isBuildName);
  if (effect.sensitive !== 'destroys_work' || effect.opaque || !folder || !mayBeOutput) return effect;

  const paths = cacheNames?.flatMap((name) => [`:(glob,icase)**/${name}`, `:(glob,icase)**/${name}/**`]) ?? [
    `:(literal,icase)${names.join('/')}`,
  ];
  const list = (...flags: string[]) =>
    listFromGit({ folder, home }, ['ls-files', '-z', ...flags, '--', ...paths], { needsRepository: true });
  async function run() {
    if ((await list('--cached', '--others', '--exclude-standard'))?.length !== 0) return undefined;
    const isCache = cacheNames !== undefined || CACHE_NAME.test(names.at(-1) ?? '');
    const hasData = !isCache && ((await list('--others'))?.some(isData) ?? true);
    return hasData || (!cacheNames && disk.kind(`${resource}/.git`))
      ? undefined
      : [{ ...effect, sensitive: undefined }];
  }
  return { ...effect, lookUp: { key: paths.join(' '), run } };
}
