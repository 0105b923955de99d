// Resolves a profile against the disk and a command's variables, just before the command starts.
import { accessSync, constants } from 'node:fs';
import { isWithin, parentOf } from '../../shared/paths.ts';
import { findGlobMatches } from '../chain/path-wildcards.ts';
import { DiskMemo } from '../effects/disk-memo.ts';
import { realPath, type Disk, type Machine } from '../effects/machine.ts';
import { absolutePath, joinPath } from '../effects/paths.ts';
import { relocatedGlobs } from '../effects/relocations.ts';
import { isSecretToRead } from '../effects/secret-files.ts';
import { CONTROL_PATHS, isSecret, ONCE_ONLY_PATHS } from '../effects/sensitive-paths.ts';
import type { CacheStorage } from './caches.ts';
import { channelPaths } from './environment.ts';
import type { FolderIndex } from '../effects/folder-index.ts';
import { HardLinks } from './hard-links.ts';
import { boundSockets, isDatabaseSocket, privateScratch } from './host-sockets.ts';
import { Layout, type Start } from './layout.ts';
import { openPlaces, openRepositories, openScratch, reopenAllowed } from './open-places.ts';
import { SystemOpener } from './open-system.ts';
import type { Placeholders } from './placeholders.ts';
import type { Profile } from './profile.ts';
import { Protector } from './protect.ts';
import type { StandIns } from './stand-ins.ts';
import { findsIn, matchesIn, type Survey } from './survey.ts';
import { SYSTEM_SECRETS } from './system-paths.ts';

export interface Resolved {
  layout: Layout;
  /** The indexes of the command's writable folders. */
  indexes: FolderIndex[];
  cacheMounts: string[];
}

const CONTROL_GLOBS = [...ONCE_ONLY_PATHS, ...CONTROL_PATHS];

export class Resolver {
  readonly #machine: Machine;
  readonly #placeholders: Placeholders;
  readonly #disk: Disk;
  readonly #survey: Survey;
  readonly #standIns: StandIns;
  readonly #system: SystemOpener;
  readonly #hardLinks: HardLinks;
  readonly #scratch: DiskMemo<string[]>;

  constructor(machine: Machine, placeholders: Placeholders, survey: Survey, standIns: StandIns) {
    this.#machine = machine;
    this.#placeholders = placeholders;
    this.#disk = placeholders.disk;
    this.#survey = survey;
    this.#standIns = standIns;
    this.#system = new SystemOpener(machine.disk, standIns);
    this.#hardLinks = new HardLinks(machine.disk);
    this.#scratch = new DiskMemo(machine.disk);
  }

  async resolve(profile: Profile, start: Start, storage: CacheStorage): Promise<Resolved> {
    const layout = new Layout(profile.opened);
    const protector = new Protector(layout, this.#disk, this.#standIns, profile);
    const indexes = await openPlaces(layout, profile, this.#disk, this.#survey);
    const checkouts = await openRepositories(layout, profile, indexes, this.#disk, this.#survey);
    openScratch(layout, profile, start, this.#disk);
    const cacheMounts = this.#system.open(layout, profile, start, storage, indexes);

    for (const root of profile.roots) {
      protector.top(root);
      this.#protectRelocated(protector, root);
    }
    for (const { path, access } of profile.places)
      if (access !== 'write' && !this.#disk.kind(path) && layout.accessAt(path) === 'write')
        protector.keepMissing(path);
    for (const index of indexes) await this.#protectFinds(protector, index, profile);
    // The search was allowed because these are hidden, and some lie where no index looks.
    for (const path of profile.searched) if (this.#disk.kind(path) === 'file') protector.hide(path);
    for (const folders of checkouts.values()) protector.repository(folders);
    for (const folder of profile.parents)
      if (!indexes.some(({ root }) => isWithin(folder, root))) protector.entriesOf(folder);
    reopenAllowed(layout, profile, this.#disk);
    this.#protectWildcards(layout, profile, indexes);
    this.#hideSockets(protector, layout, profile, start);
    for (const path of SYSTEM_SECRETS) if (this.#disk.kind(path) && canRead(path)) protector.hide(path);
    for (const shared of new Set([...checkouts.values()].map(({ shared }) => shared)))
      protector.excludeFromGit(shared, [...checkouts.keys()].sort());
    return { layout, cacheMounts, indexes };
  }

  /** Changes the project's installed packages, so it is a step of its own. */
  async unshareFiles({ layout, indexes }: Resolved): Promise<void> {
    for (const path of await this.#hardLinks.unshare(indexes, (folder) => layout.accessAt(folder) === 'write'))
      if (this.#disk.kind(path) === 'folder') layout.restrict({ path, access: 'read', isFolder: true });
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

  async #protectFinds(protector: Protector, index: FolderIndex, profile: Profile): Promise<void> {
    const isPlaceholder = (path: string) => this.#placeholders.isUnused(path);
    const finds = findsIn(index).filter(({ path }) => !isPlaceholder(path));
    for (const find of finds) protector.control(find, isPlaceholder);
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
    const isSearched = (path: string) => profile.searched.some((each) => isWithin(path, each));
    for (const { path, kind } of secrets) if (!stored.has(path) || isSearched(path)) protector.hide(path, kind);
  }

  /** Files that are kept under another name, such as a shell profile that is a link into a project. */
  #protectRelocated(protector: Protector, root: string): void {
    const relocations = this.#machine.relocations?.(root, 'write') ?? [];
    if (relocations.length === 0) return;
    for (const { path } of relocatedGlobs(CONTROL_GLOBS, relocations)) {
      // A repository's own folder is protected file by file.
      if (this.#disk.kind(joinPath(path, 'objects')) || path === root) continue;
      if (this.#disk.kind(path)) protector.readOnly(path);
      else protector.keepMissing(path);
    }
    for (const { path, usual } of relocations)
      if (isSecret(usual) && isSecretToRead(path, this.#disk, relocations)) protector.hide(path);
  }

  #hideSockets(protector: Protector, layout: Layout, profile: Profile, { environment, pid }: Start): void {
    const named = absolutePath(environment.TMPDIR ?? '', undefined);
    for (const folder of new Set([...profile.scratch, ...(named ? [named] : [])]))
      for (const path of this.#scratch.get([folder], (disk) => privateScratch(folder, disk))) protector.hide(path);
    for (const path of new Set([...channelPaths(environment), ...boundSockets(pid)])) {
      const isInProject = profile.roots.some((root) => isWithin(path, root));
      const isDatabase = isDatabaseSocket(path) && (profile.localDatabases || isInProject);
      if (isDatabase || layout.accessAt(path) === 'none') continue;
      // A server that starts again makes a new socket, so its folder is hidden where that is the server's alone.
      const folder = parentOf(path);
      const needed = [named ?? [], profile.scratch, layout.entries.map((entry) => entry.path)].flat();
      const isOwnFolder = !isInProject && !needed.some((each) => isWithin(each, folder));
      protector.hide(isOwnFolder && this.#disk.kind(path) ? folder : path);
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
