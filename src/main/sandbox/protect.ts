// Closes the secret and control paths inside the folders that a layout opens.
import { baseName, isWithin } from '../../shared/paths.ts';
import { ofEveryClient } from '../clients/profiles.ts';
import { realPath, type Disk, type EntryKind } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import { holdsToken, withoutTokens } from '../effects/secret-files.ts';
import { isSecret } from '../effects/sensitive-paths.ts';
import { EMPTY_FOLDER, type Layout } from './layout.ts';
import type { LineKind } from './line-kind.ts';
import type { Profile } from './profile.ts';
import { isControlPath, protectedIn, type Find } from './protected-paths.ts';
import { GIT_CONTROL_NAMES } from './repositories.ts';
import type { StandIns } from './stand-ins.ts';

/**
 * What agents, editors, git and shells load automatically from a project's top folder. A mount needs an existing path,
 * so a missing one gets an empty folder, which git does not show. Control files elsewhere are moved away once created.
 */
export const LOADED_FROM_THE_TOP = [
  '.assent',
  ...ofEveryClient('loadedFromProject'),
  ...['.agents', '.mcp.json', '.vscode', '.devcontainer'],
  ...['.github', '.gitlab-ci.yml', '.circleci', '.husky', '.githooks', '.pre-commit-config.yaml', '.envrc', '.cargo'],
];

/** Builds need the rest of these, so they lose only their tokens. */
const BUILD_SETTINGS = /^(\.npmrc|\.yarnrc(\.yml)?|\.?bunfig\.toml|pip\.conf|uv\.toml)$/;

type Line = LineKind & Pick<Profile, 'searched'>;

export class Protector {
  readonly #layout: Layout;
  readonly #disk: Disk;
  readonly #standIns: StandIns;
  readonly #line: Line;

  constructor(layout: Layout, disk: Disk, standIns: StandIns, line: Line) {
    this.#layout = layout;
    this.#disk = disk;
    this.#standIns = standIns;
    this.#line = line;
  }

  /** A link cannot be mounted over, so its target is protected, and the link is put back if it is changed. */
  readOnly(named: string, kind = this.#disk.kind(named)): void {
    const path = kind === 'link' ? realPath(named, this.#disk) : named;
    if (this.#isOpenForWriting(named) || this.#isOpenForWriting(path)) return;
    const actual = kind === 'link' ? this.#disk.kind(path) : kind;
    if (actual) this.#layout.restrict({ path, access: 'read', isFolder: actual === 'folder' });
    else if (kind === 'link') this.keepMissing(path);
  }

  /** Pass the `known` kind to skip a stat, which running code could make fail by changing a folder's permissions. */
  hide(named: string, known?: EntryKind): void {
    if (this.#layout.accessAt(named) === 'none') return;
    const path = realPath(named, this.#disk);
    const kind = known && known !== 'link' ? known : this.#disk.kind(path);
    if (this.#isGiven(path)) this.readOnly(path, kind);
    else if (kind && BUILD_SETTINGS.test(baseName(named))) this.#stripTokens(path);
    else if (kind) this.#layout.restrict({ path, access: 'none', isFolder: kind === 'folder' });
  }

  keepMissing(path: string): void {
    if (this.#line.isFixed || this.#layout.holdsOpenedWrite(path) || this.#layout.isOpened(path, 'write')) return;
    this.#layout.restrict({ path, access: 'read', isFolder: true, source: EMPTY_FOLDER, isMissing: true });
  }

  control({ path, kind, role, entries = [] }: Find, isPlaceholder: (path: string) => boolean): void {
    if (role === 'unreadable') this.hide(path, kind);
    if (role === 'control' || role === 'git-pointer') this.readOnly(path, kind);
    for (const entry of entries.filter(({ name }) => GIT_CONTROL_NAMES.includes(name))) {
      const { name } = entry;
      if (name === 'config' && this.#line.writesGitSettings) continue;
      const file = joinPath(path, name);
      if (isPlaceholder(file)) continue;
      this.readOnly(file, entry.kind);
      const mayHoldToken = name.startsWith('config') && this.#disk.kind(file) === 'file';
      if (mayHoldToken && !this.#layout.isOpened(file, 'read') && holdsToken(file, this.#disk)) this.#stripTokens(file);
    }
  }

  /** For a folder that has no index, and is open only so that one of its entries can be replaced. */
  entriesOf(folder: string): void {
    for (const { path, kind, role } of protectedIn(folder)({ path: folder, entries: this.#disk.list(folder) })) {
      if (role !== 'secret') this.readOnly(path, kind);
      else if (!this.#layout.opened.some((each) => isWithin(each.path, path))) this.hide(path);
    }
  }

  /** Keeps the control paths of a project's top folder from being made. */
  top(root: string): void {
    const names = new Map(this.#disk.list(root).map(({ name, kind }) => [name, kind]));
    // Project generators and `git clone` refuse a folder that is not empty.
    if (!this.#line.needsPlaceholders || [...names.keys()].every((name) => name === '.git')) return;
    for (const name of LOADED_FROM_THE_TOP) {
      const path = joinPath(root, name);
      if (!names.has(name)) this.keepMissing(path);
      else if (names.get(name) === 'folder') this.#seal(path);
    }
  }

  /** Keeps a repository from gaining settings or hooks. The stand-ins say what git assumes without them. */
  repository({ own: folder, shared }: { own: string; shared: string }): void {
    if (!this.#disk.kind(joinPath(shared, 'hooks'))) this.keepMissing(joinPath(shared, 'hooks'));
    const hasWorktreeSettings = /worktreeconfig/i.test(this.#disk.text(joinPath(shared, 'config')));
    for (const name of ['commondir', ...(hasWorktreeSettings ? ['config.worktree'] : [])]) {
      const path = joinPath(folder, name);
      if (!this.#line.isFixed && !this.#disk.kind(path) && !this.#layout.isOpened(path, 'write'))
        this.#layout.restrict({ path, access: 'read', isFolder: false, isMissing: true });
    }
  }

  /** Git must ignore the mounted paths, or `git add -A` and `git clean` would fail on them. */
  excludeFromGit(gitFolder: string, checkouts: string[]): void {
    const file = joinPath(gitFolder, 'info/exclude');
    const patterns = this.#layout.entries.flatMap(({ path, access, source }) => {
      const checkout = checkouts.findLast((each) => isWithin(path, each));
      if (!checkout || (access !== 'none' && !source) || /\/\.git\/|\n/.test(path)) return [];
      return path.slice(checkout.length).replace(/[\\*?[ ]/g, '\\$&');
    });
    const isPlain = this.#disk.kind(file) === 'file' && realPath(file, this.#disk) === file;
    if (patterns.length === 0 || !isPlain || this.#layout.accessAt(file) === 'none') return;
    if (this.#layout.isOpened(file, 'write')) return;
    const source = this.#standIns.fileWith([this.#disk.text(file), ...new Set(patterns), ''].join('\n'));
    this.#layout.set({ path: file, access: 'read', isFolder: false, source });
  }

  /** An allow to write a folder opens its secrets only to a fixed tool that moves or deletes them. */
  #isGiven(path: string): boolean {
    const { isFixed, searched } = this.#line;
    const isMoved = isFixed && !searched.some((each) => isWithin(path, each));
    return this.#layout.opened.some(
      (each) => path === each.path || (each.isWhole && isWithin(path, each.path) && (isMoved || isSecret(each.path))),
    );
  }

  #isOpenForWriting(path: string): boolean {
    return this.#layout.isOpened(path, 'write') || (this.#line.isFixed && this.#layout.holdsOpenedWrite(path));
  }

  /** No new name can be made in the folder, and its ordinary entries stay writable. */
  #seal(folder: string): void {
    if (this.#layout.accessAt(folder) !== 'write' || this.#isOpenForWriting(folder)) return;
    const ordinary = this.#disk
      .list(folder)
      .filter(({ name, kind }) => kind !== 'link' && !isControlPath(`/${baseName(folder)}/${name}`))
      .map(({ name, kind }) => ({
        path: joinPath(folder, name),
        access: 'write' as const,
        isFolder: kind === 'folder',
      }))
      .filter(({ path }) => this.#layout.accessAt(path) === 'write');
    this.#layout.restrict({ path: folder, access: 'read', isFolder: true });
    for (const entry of ordinary) this.#layout.set(entry);
  }

  #stripTokens(path: string): void {
    if (this.#layout.accessAt(path) === 'none') return;
    const source = this.#standIns.fileWith(withoutTokens(this.#disk.text(path)));
    this.#layout.set({ path, access: 'read', isFolder: false, source });
  }
}
