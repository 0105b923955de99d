// Resolves a profile against the disk and a command's variables, just before the command starts.
import { accessSync, constants } from 'node:fs';
import { isWithin, parentOf } from '../../shared/paths.ts';
import { canBeProject } from '../../shared/project.ts';
import { findGlobMatches } from '../chain/path-wildcards.ts';
import { DiskMemo } from '../effects/disk-memo.ts';
import { gitIncludes } from '../effects/git-includes.ts';
import { realPath, repositoryAround, type Disk, type Machine } from '../effects/machine.ts';
import { absolutePath, joinPath } from '../effects/paths.ts';
import { relocatedGlobs } from '../effects/relocations.ts';
import { holdsToken, isSecretToRead } from '../effects/secret-files.ts';
import { CONTROL_PATHS, isSecret, ONCE_ONLY_PATHS } from '../effects/sensitive-paths.ts';
import { projectCaches, type CacheStorage } from './caches.ts';
import { channelPaths, type Environment } from './environment.ts';
import type { FolderIndex } from './folder-index.ts';
import { boundSockets, isDatabaseSocket, privateScratch } from './host-sockets.ts';
import { EMPTY_FOLDER, Layout } from './layout.ts';
import type { Profile } from './profile.ts';
import { Protector } from './protect.ts';
import { confirmedGitFolders } from './repositories.ts';
import { withoutTokens, type StandIns } from './stand-ins.ts';
import { findsIn, matchesIn, type Survey } from './survey.ts';
import { HOME_SETTINGS, SYSTEM_SECRETS } from './system-paths.ts';
import { findToolchains, toolchainVariables, type Toolchains } from './toolchains.ts';

/** What is known only when a command starts. */
export interface Start {
  environment: Environment;
  /** The process that starts it, whose sockets must be hidden too. */
  pid: number;
  /** Files that the client's own script reads, and one that it writes. */
  reads: string[];
  writes?: string;
}

export interface Resolved {
  layout: Layout;
  /** Those that hold the command's writable folders. */
  indexes: FolderIndex[];
  cacheMounts: string[];
}

const DATABASE_FOLDERS = ['/run/postgresql', '/run/mysqld', '/run/redis'];
const CONTROL_GLOBS = [...ONCE_ONLY_PATHS, ...CONTROL_PATHS];

const outermost = (folders: string[]) =>
  [...new Set(folders)].filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));

export class Resolver {
  readonly #machine: Machine;
  readonly #disk: Disk;
  readonly #survey: Survey;
  readonly #standIns: StandIns;
  readonly #toolchains: DiskMemo<Toolchains>;
  readonly #settings: DiskMemo<{ path: string; source: string }[]>;
  readonly #scratch: DiskMemo<string[]>;

  /** `disk` is the machine's, less the placeholders of the commands that are running. */
  constructor(machine: Machine, disk: Disk, survey: Survey, standIns: StandIns) {
    this.#machine = machine;
    this.#disk = disk;
    this.#survey = survey;
    this.#standIns = standIns;
    this.#toolchains = new DiskMemo(machine.disk);
    this.#settings = new DiskMemo(machine.disk);
    this.#scratch = new DiskMemo(machine.disk);
  }

  async resolve(profile: Profile, start: Start, storage: CacheStorage): Promise<Resolved> {
    const layout = new Layout(profile.opened);
    const protector = this.protectorOf(layout, profile);
    const indexes = await this.#addPlaces(layout, profile);
    const checkouts = await this.#addRepositories(layout, profile, indexes);
    this.#addScratch(layout, profile, start);
    const cacheMounts = this.#addSystem(layout, profile, start, storage);

    for (const root of profile.roots) {
      protector.top(root);
      this.#protectRelocated(protector, root);
    }
    for (const { path, access } of profile.places)
      if (access !== 'write' && !this.#disk.kind(path) && layout.accessAt(path) === 'write')
        protector.keepMissing(path);
    for (const { own } of checkouts.values()) protector.repository(own);
    for (const index of indexes) await this.protectFinds(protector, index, profile);
    this.#protectWildcards(layout, profile, indexes);
    this.#hideSockets(protector, profile, start);
    for (const path of SYSTEM_SECRETS) if (this.#disk.kind(path) && canRead(path)) protector.hide(path);
    for (const shared of new Set([...checkouts.values()].map(({ shared }) => shared)))
      protector.excludeFromGit(shared, [...checkouts.keys()].sort());
    return { layout, cacheMounts, indexes };
  }

  protectorOf(layout: Layout, { isFixed }: Profile): Protector {
    return new Protector(layout, this.#disk, this.#standIns, isFixed);
  }

  /** A temporary folder has no index, so it is searched only for a pattern that names it. */
  #protectWildcards(layout: Layout, profile: Profile, indexes: FolderIndex[]): void {
    const matches = profile.wildcards.flatMap((pattern) => [
      ...indexes.flatMap((index) => matchesIn(index, pattern)),
      ...pattern.folders
        .filter((folder) => layout.accessAt(folder) !== 'none' && !indexes.some(({ root }) => isWithin(folder, root)))
        .flatMap((folder) => findGlobMatches(pattern, folder, (path) => this.#disk.list(path)) ?? folder),
    ]);
    for (const path of new Set(matches.map((match) => realPath(match, this.#disk)))) {
      const kind = this.#disk.kind(path);
      if (kind) layout.restrict({ path, access: profile.placeAt(path).access, isFolder: kind === 'folder' });
    }
  }

  async protectFinds(protector: Protector, index: FolderIndex, profile: Profile): Promise<void> {
    const finds = findsIn(index).filter(({ path }) => this.#disk.kind(path));
    for (const find of finds) protector.control(find);
    const secrets = finds.filter(
      ({ path, role, kind }) => role === 'secret' && (kind === 'folder' || isSecretToRead(path, this.#disk)),
    );
    const checkouts = [...new Set([index.root, ...profile.roots])].filter((root) => isWithin(root, index.root));
    const files = secrets.filter(({ kind }) => kind === 'file').map(({ path }) => path);
    const stored = new Set<string>();
    for (const checkout of checkouts) {
      const inside = files.filter((path) => isWithin(path, checkout));
      for (const path of await this.#survey.storedInGit(checkout, inside)) stored.add(path);
    }
    for (const { path } of secrets) if (!stored.has(path)) protector.hide(path);
  }

  async #addPlaces(layout: Layout, profile: Profile): Promise<FolderIndex[]> {
    const { places, roots, scratch, parents, opened } = profile;
    const folders: string[] = [];
    for (const { path, access, isLimit } of places.toSorted((a, b) => a.path.length - b.path.length)) {
      // A closed place is kept even where nothing around it is open yet, since a system folder may hold it.
      if (access === layout.accessAt(path) && !isLimit && path !== profile.home) continue;
      const kind = this.#disk.kind(path);
      const toMake = opened.find((each) => each.path === path) ?? (parents.includes(path) && { isFolder: true });
      if (!kind && !(toMake && access === 'write')) continue;
      // An allow that followed links would widen when confined code re-pointed one.
      if (realPath(path, this.#disk) !== path) continue;
      const isFolder = kind ? kind === 'folder' : Boolean(toMake && toMake.isFolder);
      layout.set({ path, access, isFolder, isMissing: !kind });
      if (kind === 'folder' && access !== 'none' && !scratch.includes(path) && !parents.includes(path))
        folders.push(path);
    }
    const projects = outermost(roots.filter((root) => this.#disk.kind(root) === 'folder'));
    const others = outermost(folders).filter((folder) => !projects.some((root) => isWithin(folder, root)));
    const all = [...projects, ...others];
    const indexes = await Promise.all(all.map((folder) => this.#survey.index(folder, projects.includes(folder))));
    // Its secrets cannot be known, so it stays closed.
    for (const path of all.filter((_, at) => !indexes[at])) layout.set({ path, access: 'none', isFolder: true });
    return indexes.filter((index) => index !== undefined);
  }

  /** A project may be a worktree, or a folder of a larger checkout. Git must then reach more than the project. */
  async #addRepositories(layout: Layout, { roots, readsOnlyRoots, home, places }: Profile, indexes: FolderIndex[]) {
    const checkouts = new Map<string, { own: string; shared: string }>();
    for (const root of roots) {
      const checkout = repositoryAround(root, this.#disk);
      const folders = checkout && canBeProject(checkout, home) && confirmedGitFolders(checkout, this.#disk);
      if (!folders || (readsOnlyRoots && checkout !== root)) continue;
      checkouts.set(checkout, folders);
      for (const [path, access] of [
        [checkout, 'read'],
        [folders.shared, layout.accessAt(root)],
      ] as const) {
        const isLimited = places.some((place) => place.isLimit && isWithin(path, place.path));
        if (isLimited || indexes.some(({ root }) => isWithin(path, root) && path !== folders.shared)) continue;
        if (roots.some((each) => isWithin(path, each))) continue;
        layout.set({ path, access, isFolder: true });
        const index = !indexes.some(({ root }) => isWithin(path, root)) && (await this.#survey.index(path, true));
        if (index) indexes.push(index);
      }
    }
    return checkouts;
  }

  #addScratch(layout: Layout, { scratch }: Profile, { environment, writes }: Start): void {
    const named = absolutePath(environment.TMPDIR ?? '', undefined);
    const folders = [...scratch, ...(named ? [realPath(named, this.#disk)] : [])];
    for (const path of folders)
      if (layout.accessAt(path) === 'none' && this.#disk.kind(path) === 'folder')
        layout.set({ path, access: 'write', isFolder: true, source: EMPTY_FOLDER });
    if (writes && layout.accessAt(writes) !== 'write' && !this.#disk.kind(writes))
      layout.set({ path: writes, access: 'write', isFolder: false, isMissing: true, isKept: true });
  }

  #addSystem(layout: Layout, profile: Profile, start: Start, storage: CacheStorage): string[] {
    const { home, roots, scratch, places } = profile;
    const isOpenable = (path: string) =>
      layout.accessAt(path) === 'none' && !places.some((place) => place.isLimit && isWithin(path, place.path));
    const search = {
      home,
      environment: toolchainVariables(start.environment),
      listed: profile.toolchains,
      programs: roots.flatMap((root) => ['.venv', 'venv'].map((name) => `${root}/${name}/bin/python`)),
      writable: [...roots, ...scratch.filter((folder) => !isWithin(home, folder))],
    };
    const toolchains = this.#toolchains.get(JSON.stringify(search), (disk) => findToolchains(search, disk));
    const caches = projectCaches(
      toolchains.caches.filter(({ path }) => isOpenable(path)),
      storage,
      this.#disk,
    );
    const settings = this.#settings.get(home, (disk) => this.#homeSettings(home, disk));
    const databases = profile.localDatabases ? DATABASE_FOLDERS : [];

    const readable = [...toolchains.paths, ...start.reads.map((path) => realPath(path, this.#disk)), ...databases];
    for (const path of readable.filter(isOpenable)) {
      const kind = this.#disk.kind(path);
      if (kind && isOpenable(path)) layout.set({ path, access: 'read', isFolder: kind === 'folder' });
    }
    for (const entry of caches.entries) layout.set(entry);
    for (const { path, source } of settings)
      if (isOpenable(path)) layout.set({ path, access: 'read', isFolder: false, source });
    for (const [path, target] of toolchains.links) if (isOpenable(path)) layout.links.set(path, target);
    for (const path of start.reads)
      realPath(path, this.#disk, (link) => isOpenable(link) && layout.links.set(link, this.#disk.linkTarget(link)));
    if (layout.accessAt(home) === 'none') layout.folders.push(home);
    return caches.mounts;
  }

  /** Copies, since the real files are often links into a folder that is closed. */
  #homeSettings(home: string, disk: Disk) {
    const named = HOME_SETTINGS.map((name) => joinPath(home, name));
    const included = gitIncludes([joinPath(home, '.gitconfig'), joinPath(home, '.config/git/config')], { home, disk });
    return [...named, ...included.settings.flatMap((path) => absolutePath(path, '/') ?? [])].flatMap((path) => {
      const text = disk.text(realPath(path, disk));
      if (text === '') return [];
      return { path, source: this.#standIns.fileWith(holdsToken(path, disk) ? withoutTokens(text) : text) };
    });
  }

  /** Files that are kept under another name, such as a shell profile that is a link into a project. */
  #protectRelocated(protector: Protector, root: string): void {
    const relocations = this.#machine.relocations?.(root, 'write') ?? [];
    for (const { path } of relocatedGlobs(CONTROL_GLOBS, relocations)) {
      // A repository's own folder is protected file by file.
      if (this.#disk.kind(joinPath(path, 'objects')) || path === root) continue;
      if (this.#disk.kind(path)) protector.readOnly(path);
      else protector.keepMissing(path);
    }
    for (const { path, usual } of relocations)
      if (isSecret(usual) && isSecretToRead(path, this.#disk, relocations)) protector.hide(path);
  }

  #hideSockets(protector: Protector, profile: Profile, { environment, pid }: Start): void {
    const named = absolutePath(environment.TMPDIR ?? '', undefined);
    for (const folder of new Set([...profile.scratch, ...(named ? [named] : [])]))
      for (const path of this.#scratch.get(folder, (disk) => privateScratch(folder, disk))) protector.hide(path);
    for (const path of new Set([...channelPaths(environment), ...boundSockets(pid)])) {
      const isInProject = profile.roots.some((root) => isWithin(path, root));
      const isDatabase = isDatabaseSocket(path) && (profile.localDatabases || isInProject);
      if (!isDatabase && parentOf(path) !== '/') protector.hide(path);
    }
  }
}

function canRead(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
