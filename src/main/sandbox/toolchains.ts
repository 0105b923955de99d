// Finds the toolchains that a command's variables lead to, wherever they are installed.
import { closeSync, openSync, readSync } from 'node:fs';
import { baseName, isWithin, parentOf } from '../../shared/paths.ts';
import { realPath, type Disk } from '../effects/machine.ts';
import { absolutePath, joinPath } from '../effects/paths.ts';
import { isSecret } from '../effects/sensitive-paths.ts';
import type { Environment } from './environment.ts';
import {
  CACHE_FOLDERS,
  CERTIFICATE_VARIABLES,
  HOME_TOOLCHAINS,
  SYSTEM_FOLDERS,
  TOOLCHAIN_VARIABLES,
  type CacheFolder,
} from './system-paths.ts';

export interface Toolchains {
  /** Real paths that may be read. */
  paths: string[];
  /** The links that lead to them, each with its target. */
  links: [path: string, target: string][];
  /** The caches of the tools that are installed, each at its full path. */
  caches: CacheFolder[];
}

export interface ToolchainSearch {
  home: string;
  environment: Environment;
  /** Folders that the packs list. */
  listed: string[];
  /** Programs that the project names, such as its virtual environment's Python. */
  programs: string[];
  /** Confined code may have put a link in these. */
  writable: string[];
}

const LIBRARY_FOLDERS = ['lib', 'lib64', 'libexec', 'pkg'];
const EXECUTABLE_MAGIC = ['7f454c46', 'cffaedfe', 'cafebabe'];

/** The variables that the result depends on. */
export const toolchainVariables = (environment: Environment): Environment =>
  Object.fromEntries(
    ['PATH', 'SHELL', 'GOPATH', ...TOOLCHAIN_VARIABLES, ...CERTIFICATE_VARIABLES]
      .concat(CACHE_FOLDERS.flatMap(({ variable }) => variable ?? []))
      .map((name) => [name, environment[name]]),
  );

function isCompiledProgram(path: string, disk: Disk): boolean {
  // A pipe has no size, and opening one would hang the gate.
  if (!disk.stats(path)?.size) return false;
  try {
    const [file, magic] = [openSync(path, 'r'), Buffer.alloc(4)];
    readSync(file, magic);
    closeSync(file);
    return EXECUTABLE_MAGIC.includes(magic.toString('hex'));
  } catch {
    return false;
  }
}

export function findToolchains(
  { home, environment, listed, programs, writable }: ToolchainSearch,
  disk: Disk,
): Toolchains {
  const paths = new Set<string>();
  const links = new Map<string, string>();
  const isIn = (folders: Iterable<string>, path: string) => [...folders].some((folder) => isWithin(path, folder));
  const follow = (path: string) => realPath(path, disk, (link) => links.set(link, disk.linkTarget(link)));
  const isTooWide = (path: string) => isWithin(joinPath(home, '.local/share'), path) || parentOf(path) === '/';

  function add(path: string) {
    if (disk.kind(path) && !isIn(paths, path) && !isTooWide(path)) paths.add(path);
  }

  /** The installation that holds `folder`: one with both `bin` and `lib`, unless it is a repository. */
  function installationAround(folder: string): string | undefined {
    const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
    if (packages) return packages;
    const prefix = parentOf(folder);
    const has = (name: string) => disk.kind(joinPath(prefix, name)) !== undefined;
    const isInstalled = /^s?bin$/.test(baseName(folder)) && LIBRARY_FOLDERS.some(has) && !has('.git');
    return isInstalled && !isTooWide(prefix) ? prefix : undefined;
  }

  function addProgram(path: string, isTrusted: boolean) {
    const file = follow(path);
    if (disk.kind(file) !== 'file' || isIn(paths, file) || isSecret(file)) return;
    const installation = installationAround(parentOf(file));
    if (installation) add(installation);
    else if (isTrusted || isCompiledProgram(file, disk)) add(file);
  }

  for (const folder of SYSTEM_FOLDERS) if (disk.kind(folder)) paths.add(follow(folder));
  const system = [...paths];
  for (const folder of HOME_TOOLCHAINS) add(follow(joinPath(home, folder)));
  for (const name of [...TOOLCHAIN_VARIABLES, ...CERTIFICATE_VARIABLES]) {
    const path = absolutePath(environment[name] ?? '', undefined);
    if (path && !isIn(writable, path)) add(follow(path));
  }

  const searchPath = (environment.PATH ?? '').split(':').flatMap((folder) => absolutePath(folder, undefined) ?? []);
  for (const named of searchPath) {
    const folder = follow(named);
    const isTrusted = !isIn(writable, named) && !isIn(writable, folder);
    if (isTrusted) add(installationAround(folder) ?? folder);
    // Skip the system's folders, since only links that a person made lead to toolchains elsewhere.
    if (isIn(system, folder) && !folder.startsWith('/usr/local/')) continue;
    for (const { name, kind } of disk.list(folder)) if (kind === 'link') addProgram(joinPath(folder, name), isTrusted);
  }
  for (const program of [...programs, environment.SHELL ?? []].flat()) addProgram(program, false);

  const isInstalled = (program: string) => searchPath.some((folder) => disk.kind(joinPath(folder, program)));
  const moved = { ...environment, 'go/pkg': environment.GOPATH?.replace(/(:.*)?$/, '/pkg') } as Environment;
  const caches = CACHE_FOLDERS.filter(({ programs }) => programs?.some(isInstalled) ?? true).map((cache) => ({
    ...cache,
    path: follow(absolutePath(moved[cache.variable ?? cache.path] ?? '', undefined) ?? joinPath(home, cache.path)),
  }));
  for (const folder of listed)
    if (
      !isIn(system, folder) &&
      !isIn(
        caches.map(({ path }) => path),
        folder,
      )
    )
      add(follow(folder));
  return { paths: [...paths], links: [...links], caches };
}
