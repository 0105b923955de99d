// Finds the secret and control files that are kept under another name: behind a link, in a moved settings folder, or
// where another settings file points.
import { baseName, folded, mayBeWithin, segmentsOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import { DiskMemo } from './disk-memo.ts';
import { gitFolders, gitIncludes } from './git-includes.ts';
import { realPath, type Disk, type Machine, type Relocation } from './machine.ts';
import { matchExactly, matchWithin } from './path-globs.ts';
import { absolutePath, anchoredPath, expandHome, joinPath } from './paths.ts';
import { RepositoryFinder } from './repositories.ts';
import { CONTROL_PATHS, isOnceOnly, isSecretName, ONCE_ONLY_PATHS, SECRET_PATHS } from './sensitive-paths.ts';

/** `a/b/c` is cut into `a` and `/b/c`, and into `a/b` and `/c`. */
const cutsOf = (glob: string) =>
  [...glob.matchAll(/(?<!\*\*|^)\//g)].map(({ index }) => [glob.slice(0, index), glob.slice(index)] as const);

function searchFor(all: readonly string[], levelsInside: number) {
  const globs = all.filter((glob) => glob.startsWith('**/'));
  const onTheWay = globs.flatMap((glob) => cutsOf(glob).map(([head]) => head));
  return { wanted: matchWithin(globs), onTheWay: matchExactly(onTheWay), levelsInside };
}

// Listing the secret folders under `Library` would make macOS ask the person for access.
const HIDDEN_SECRETS = SECRET_PATHS.filter((glob) => glob.startsWith('**/.'));
const SEARCHES = {
  read: searchFor(HIDDEN_SECRETS, 1),
  write: searchFor([...HIDDEN_SECRETS, ...ONCE_ONLY_PATHS, ...CONTROL_PATHS], 2),
};
/** These are large, or their links lead to installed packages. */
const NOT_SEARCHED = /\/(node_modules|\.?venv|shell.snapshots|session-env|\.git\/(?!(hooks|config)(\/|$)).*)$/;

const SHELL_PROFILE = /\/\.(\w*profile|\w*shrc|bash_\w+|zshenv|zlog(in|out))$|\/config\.fish$/;
const SOURCED = /(?:^|[;&|{]|\bthen)[ \t]*(?:source|\.)[ \t]+"?(?:~|\$HOME|\$\{HOME\}|(?=\/))"?(\/[^\s"';&|)$*]+)/gm;
const MOST_PROFILES = 50;

/** The real path, and each link on the way to it, since re-pointing one of those changes the file too. */
function follow(path: string, usual: string, disk: Disk): Relocation[] {
  const links: Relocation[] = [];
  const real = realPath(path, disk, (link, rest) => {
    if (rest.length === 0) links.push({ path: link, usual });
  });
  return [...links, { path: real, usual }];
}

/** The links at or near the sensitive names under `start`. `usual` paths are matched from `base` on. */
function linksUnder(start: Relocation, base: string, access: Access, disk: Disk): Relocation[] {
  const { wanted, onTheWay, levelsInside } = SEARCHES[access];
  const found: Relocation[] = [];
  const queue = [{ ...start, level: 0 }];
  for (const folder of queue) {
    for (const { name, kind } of disk.list(folder.path)) {
      const [path, usual] = [joinPath(folder.path, name), joinPath(folder.usual, name)];
      const relative = folded(usual.slice(base.length));
      const isWanted = wanted.test(relative) || isSecretName(name);
      if (kind === 'file' || !(isWanted || onTheWay.test(relative)) || NOT_SEARCHED.test(relative)) continue;
      if (kind === 'link') found.push(...follow(path, usual, disk));
      const level = folder.level + Number(isWanted && !relative.endsWith('/.git'));
      const real = kind === 'link' ? realPath(path, disk) : path;
      if (level <= levelsInside && !queue.some((each) => each.path === real && usual.startsWith(each.usual)))
        queue.push({ path: real, usual, level });
    }
  }
  return found;
}

/** The files that the shell profiles load by a path that is written out in full. */
function sourcedFiles(profiles: string[], home: string, disk: Disk): string[] {
  const files = new Set(profiles);
  for (const file of files) {
    for (const [whole, path = ''] of disk.text(realPath(file, disk)).matchAll(SOURCED)) {
      if (files.size < MOST_PROFILES) files.add(/[~$]/.test(whole) ? home + path : path);
    }
  }
  return [...files].slice(profiles.length);
}

function inHome(home: string, moved: Relocation[], access: Access, disk: Disk) {
  const starts = moved.flatMap(({ path, usual }) => follow(path, usual, disk));
  const linked = [{ path: home, usual: home }, ...starts].flatMap((start) => linksUnder(start, home, access, disk));
  const relocations = [...starts, ...linked];
  if (access === 'read') return { relocations, hooks: [] };

  const actual = (name: string) => [
    joinPath(home, name),
    ...starts
      .filter(({ usual }) => mayBeWithin(joinPath(home, name), usual))
      .map(({ path, usual }) => path + joinPath(home, name).slice(usual.length)),
  ];
  const git = gitIncludes(['/etc/gitconfig', ...['.gitconfig', '.config/git/config'].flatMap(actual)], { home, disk });
  const profiles = [
    ...disk.list(home).map(({ name }) => name),
    ...starts.map(({ usual }) => baseName(usual)),
    '.config/fish/config.fish',
  ]
    .filter((name) => SHELL_PROFILE.test(`/${name}`))
    .flatMap(actual);
  return {
    relocations: [
      ...relocations,
      ...git.settings.flatMap((file) => follow(file, joinPath(home, '.gitconfig'), disk)),
      ...sourcedFiles([...new Set(profiles)], home, disk).flatMap((file) =>
        follow(file, joinPath(home, '.profile'), disk),
      ),
    ],
    hooks: git.hooks,
  };
}

function inProject(root: string, home: string, userHooks: string[], access: Access, disk: Disk): Relocation[] {
  const linked = root === home ? [] : linksUnder({ path: root, usual: root }, root, access, disk);
  if (access === 'read') return linked;
  const { own, shared } = gitFolders(root, disk);
  const git = gitIncludes([joinPath(shared, 'config'), joinPath(own, 'config.worktree')], { home, disk });
  const usual = (name: string) => joinPath(root, name);
  const hooks = [...userHooks, ...git.hooks]
    .flatMap((path) => anchoredPath(path, root) ?? [])
    .flatMap((path) => follow(path, usual('.git/hooks'), disk));
  return [
    ...linked,
    ...(isOnceOnly(shared) ? [] : [{ path: shared, usual: usual('.git') }]),
    ...git.settings.flatMap((file) => follow(file, usual('.git/config'), disk)),
    ...hooks,
    ...hooks.flatMap((folder) => linksUnder(folder, root, access, disk)),
  ];
}

/** What the variables of the person's session move out of the home folder. */
export function movedByVariables(env: NodeJS.ProcessEnv, home: string): Relocation[] {
  const { XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, ZDOTDIR, BASH_ENV, NPM_CONFIG_USERCONFIG, GNUPGHOME, CARGO_HOME } = env;
  const zsh = ['.zshenv', '.zprofile', '.zshrc', '.zlogin', '.zlogout'].map(
    (name) => [name, ZDOTDIR && `${ZDOTDIR}/${name}`] as const,
  );
  const moved = {
    '.config': XDG_CONFIG_HOME,
    '.gitconfig': GIT_CONFIG_GLOBAL,
    '.bashrc': BASH_ENV,
    '.npmrc': NPM_CONFIG_USERCONFIG,
    '.gnupg': GNUPGHOME,
    '.cargo': CARGO_HOME,
    ...Object.fromEntries(zsh),
  };
  return Object.entries(moved).flatMap(([name, value]) => {
    const path = value && absolutePath(expandHome(value, home), undefined);
    return path ? [{ path, usual: joinPath(home, name) }] : [];
  });
}

/** The machine, able to say what is relocated. `moved` gives the settings that are known to lie outside their usual place. */
export function withRelocations<Kind extends Machine>(machine: Kind, moved: () => Relocation[]): Kind {
  const { home } = machine;
  const homes = new DiskMemo<ReturnType<typeof inHome>>(machine.disk);
  const projects = new DiskMemo<Relocation[]>(machine.disk);
  function relocations(root: string, access: Access, view?: Disk) {
    const elsewhere = moved().filter(({ path, usual }) => path !== usual);
    const user = homes.get(
      [access, elsewhere.length > 0 && JSON.stringify(elsewhere)],
      (disk) => inHome(home, elsewhere, access, disk),
      view,
    );
    const own = projects.get(
      [access, root, ...user.hooks],
      (disk) => inProject(root, home, user.hooks, access, disk),
      view,
    );
    // `core.hooksPath = /dev/null` and a profile linked to it are ways to switch them off.
    return [...user.relocations, ...own].filter(({ path, usual }) => path !== usual && path !== '/dev/null');
  }
  const repositories = new RepositoryFinder(machine.disk);
  return { ...machine, relocations, repositoryAround: (path, disk) => repositories.around(path, disk) };
}

/** The paths that `path` stands for. */
export const usualPaths = (path: string, relocations: readonly Relocation[]) =>
  relocations
    .filter((each) => mayBeWithin(path, each.path))
    .map((each) =>
      segmentsOf(folded(path))
        .slice(segmentsOf(folded(each.path)).length)
        .reduce(joinPath, each.usual),
    );

/** For a sandbox: where the paths of a list in `sensitive-paths.ts` really are. `within` is a glob, or empty for `path` itself. */
export function relocatedGlobs(globs: readonly string[], relocations: readonly Relocation[]) {
  const whole = matchWithin(globs);
  const cuts = globs.flatMap(cutsOf);
  return relocations.flatMap(({ path, usual }) =>
    whole.test(folded(usual))
      ? [{ path, within: '' }]
      : cuts
          .filter(([head]) => head.endsWith(`/${folded(baseName(usual))}`) && matchExactly([head]).test(folded(usual)))
          .map(([, rest]) => ({ path, within: rest.slice(1) })),
  );
}
