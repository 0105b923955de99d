// What in a repository's own folder makes git run a program.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { parentOf } from '../../shared/paths.ts';
import { gitFolders, settingsIn } from '../effects/git-includes.ts';
import { realPath, type Disk } from '../effects/machine.ts';
import { anchoredPath, joinPath } from '../effects/paths.ts';
import { systemProgram } from './network/system-program.ts';

/** `commondir` makes git take the settings and hooks from another folder. */
export const GIT_CONTROL_NAMES = ['config', 'config.worktree', 'commondir', 'gitdir', 'hooks'];

/** The harmless settings: those that `git init`, `clone` and `submodule` write, and the user's identity. */
const HARMLESS_SETTING =
  /^(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|sparsecheckout\w*)|extensions\.(objectformat|refstorage|worktreeconfig|relativeworktrees)|remote\.(url|fetch|tagopt|mirror|promisor|partialclonefilter)|branch\.(remote|merge|rebase)|submodule\.(url|active)|user\.(name|email)|commit\.gpgsign|init\.defaultbranch)$/;
/** Only the plainest spelling is accepted, since git may read an odd line otherwise than `settingsIn` does. */
const PLAIN_LINE = /^(\[\w+( "[\w./@+ -]+")?\]|\s*\w+ = [^\\"\r\0]*|)$/;

export const pathFrom = (folder: string, path: string, disk: Disk) =>
  realPath(anchoredPath(path.trim(), folder) ?? '/', disk);

/** A checkout's git folders. Confined code can write a `.git` file, so one counts only if its folder points back. */
export function confirmedGitFolders(checkout: string, disk: Disk): { own: string; shared: string } | undefined {
  const { own, shared } = gitFolders(checkout, disk);
  if (disk.kind(own) !== 'folder') return undefined;
  const dotGit = joinPath(checkout, '.git');
  if (own === dotGit) return { own, shared: own };
  if (pathFrom(own, disk.text(joinPath(own, 'gitdir')), disk) === dotGit && parentOf(parentOf(own)) === shared)
    return { own, shared };
  const worktree = new Map(settingsIn(disk.text(joinPath(own, 'config')))).get('core.worktree');
  return worktree && pathFrom(own, worktree, disk) === checkout ? { own, shared: own } : undefined;
}

/** `isInProject` is asked about the checkout that a submodule's settings name. */
export function isHarmlessConfig(file: string, disk: Disk, isInProject: (path: string) => boolean): boolean {
  const isHarmless = ([key, value]: [string, string]) =>
    key === 'core.worktree'
      ? isInProject(pathFrom(parentOf(file), value, disk))
      : HARMLESS_SETTING.test(key) && !value.includes('::');
  const text = disk.text(file);
  if (text === '') return disk.kind(file) === 'file' && disk.stats(file)?.size === 0;
  return text.split('\n').every((line) => PLAIN_LINE.test(line)) && [...settingsIn(text)].every(isHarmless);
}

/** The names of the settings that run a program or load other settings, and a value that is a shell command. */
const RUNS_PROGRAM =
  /\b(fsmonitor|hookspath|\w*command|cmd|pager|editor|askpass|helper|textconv|\w*program|driver|clean|smudge|process|external|path|uploadpack|receivepack|gitproxy|worktree|\w*filter|packobjectshook|vcs|templatedir)\s*=|=[\s"\\]*!|::|\[\s*(pager|alias)\b/i;

export function addsProgram(before: string, after: string): boolean {
  const linesOf = (text: string) => text.replace(/\\\r?\n/g, '').split('\n');
  const known = new Set(linesOf(before));
  return linesOf(after).some((line) => !known.has(line) && RUNS_PROGRAM.test(line));
}

export const hasNoHooks = (folder: string, disk: Disk) =>
  disk.kind(folder) === 'folder' && disk.list(folder).every(({ name }) => name.endsWith('.sample'));

/** Runs git's plumbing with nothing that a repository could make it start or fetch. */
async function git(root: string, args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(
    systemProgram('git'),
    ['-c', 'core.fsmonitor=false', '-c', 'protocol.allow=never', '--literal-pathspecs', ...args],
    { cwd: root, env: { GIT_NO_LAZY_FETCH: '1' }, timeout: 10_000, maxBuffer: 200_000_000 },
  );
  return stdout;
}

async function indexEntries(root: string, paths: string[]) {
  const listing = await git(root, ['ls-files', '--stage', '-z', '--', ...paths]);
  return [...listing.matchAll(/(\d+) (\w+) \d\t([^\0]+)\0/g)].map(([, mode, id, name = '']) => ({
    mode,
    id,
    path: joinPath(root, name),
  }));
}

/**
 * The files whose very bytes git already has. `git show` prints them, so hiding them would guard nothing and would
 * make git report them as changed. Confined code cannot add one, since it would have to know the bytes.
 */
export async function storedInGit(root: string, files: string[]): Promise<string[]> {
  try {
    const tracked = await indexEntries(root, files);
    if (tracked.length === 0) return [];
    const ids = (await git(root, ['hash-object', '--no-filters', '--', ...tracked.map(({ path }) => path)])).split(
      '\n',
    );
    return tracked.filter(({ id }, index) => id === ids[index]).map(({ path }) => path);
  } catch {
    // Without git, or outside a repository, every secret stays hidden.
    return [];
  }
}

/** The folders that `git status` enters as repositories of their own. */
const submodulesOf = async (root: string) =>
  (await indexEntries(root, []).catch(() => [])).filter(({ mode }) => mode === '160000').map(({ path }) => path);

/** Asks git only about a repository whose index has changed since the command began. */
export function submoduleWatch(roots: readonly string[], disk: Disk): () => Promise<string[]> {
  const repositories = roots.map((root) => {
    const index = joinPath(gitFolders(root, disk).own, 'index');
    return { root, index, changedAt: disk.stats(index)?.ctimeMs, submodules: [] as string[] };
  });
  return async () => {
    for (const repository of repositories) {
      const changedAt = disk.stats(repository.index)?.ctimeMs;
      if (changedAt === repository.changedAt) continue;
      Object.assign(repository, { changedAt, submodules: await submodulesOf(repository.root) });
    }
    return repositories.flatMap(({ submodules }) => submodules);
  };
}
