// Opens what commands need besides the project: the system, toolchains, caches and build settings.
import { isWithin } from '../../shared/paths.ts';
import { DiskMemo } from '../effects/disk-memo.ts';
import { gitIncludes } from '../effects/git-includes.ts';
import { realPath, type Disk } from '../effects/machine.ts';
import { absolutePath, joinPath } from '../effects/paths.ts';
import { holdsToken, withoutTokens } from '../effects/secret-files.ts';
import { projectCaches, type CacheStorage } from './caches.ts';
import type { FolderIndex } from '../effects/folder-index.ts';
import type { Layout, Start } from './layout.ts';
import { NAME_SERVER } from './network/sockets.ts';
import type { Profile } from './profile.ts';
import type { StandIns } from './stand-ins.ts';
import { HOME_SETTINGS, type CacheFolder } from './system-paths.ts';
import { findToolchains, toolchainVariables, type Toolchains } from './toolchains.ts';

const DATABASE_FOLDERS = ['/run/postgresql', '/run/mysqld', '/run/redis'];

const holdsAnyOf = (index: FolderIndex, names: readonly string[]) =>
  index.find(names.join(), ({ entries }) => entries.filter(({ name }) => names.includes(name))).length > 0;

export class SystemOpener {
  readonly #disk: Disk;
  readonly #standIns: StandIns;
  readonly #toolchains: DiskMemo<Toolchains>;
  readonly #settings: DiskMemo<{ path: string; source: string }[]>;

  constructor(disk: Disk, standIns: StandIns) {
    this.#disk = disk;
    this.#standIns = standIns;
    this.#toolchains = new DiskMemo(disk);
    this.#settings = new DiskMemo(disk);
  }

  /** Returns the bubblewrap arguments that mount the caches' overlays. */
  open(
    layout: Layout,
    profile: Profile,
    start: Start,
    storage: CacheStorage,
    indexes: readonly FolderIndex[],
  ): string[] {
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
    const toolchains = this.#toolchains.get([JSON.stringify(search)], (disk) => findToolchains(search, disk));
    const isUsed = ({ path, projectFiles }: CacheFolder) =>
      !projectFiles || this.#disk.kind(path) !== undefined || indexes.some((index) => holdsAnyOf(index, projectFiles));
    const caches = projectCaches(
      toolchains.caches.filter((cache) => isOpenable(cache.path) && isUsed(cache)),
      storage,
      this.#disk,
    );
    const settings = this.#settings.get([home], (disk) => this.#homeSettings(home, disk));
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
    if (profile.network && process.platform === 'linux') this.#useOwnNameServer(layout);
    if (layout.accessAt(home) === 'none') layout.folders.push(home);
    return caches.mounts;
  }

  #useOwnNameServer(layout: Layout): void {
    const path = realPath('/etc/resolv.conf', this.#disk);
    if (layout.accessAt(path) === 'none' || this.#disk.kind(path) !== 'file') return;
    layout.set({
      path,
      access: 'read',
      isFolder: false,
      source: this.#standIns.fileWith(`nameserver ${NAME_SERVER}\n`),
    });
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
}
