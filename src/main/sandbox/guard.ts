// A mount cannot forbid a name at every depth. So control files that a command creates are found afterwards, and moved
// into Assent's data folder, where nothing loads them.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { msg } from '../../shared/messages/index.ts';
import { baseName, isWithin, parentOf } from '../../shared/paths.ts';
import { gitFolders } from '../effects/git-includes.ts';
import { repositoryAround, type Disk } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import type { FolderIndex } from '../effects/folder-index.ts';
import { holdFolder } from './held-folder.ts';
import type { Layout } from './layout.ts';
import { systemProgram } from './network/system-program.ts';
import type { Find } from './protected-paths.ts';
import type { Refusal } from './refusals.ts';
import { addsProgram, GIT_CONTROL_NAMES, hasNoHooks, isHarmlessConfig, pathFrom, storedInGit } from './repositories.ts';
import { findsIn } from './survey.ts';

/** Limits the rounds of restoring permissions, each of which reaches one level of folders deeper. */
const MOST_ROUNDS = 100;
/** The wrapper often shares the gate's processor, and needs this long to start the sandbox. */
const WRAPPER_LEAD_MS = 2;

function inParentOf(path: string, act: (folder: string) => void): void {
  const held = holdFolder(parentOf(path));
  try {
    act(held.path);
  } finally {
    held.close();
  }
}

const controlPaths = ({ path, role }: Find) =>
  role === 'git-folder'
    ? GIT_CONTROL_NAMES.map((name) => joinPath(path, name))
    : role === 'control' || role === 'git-pointer'
      ? [path]
      : [];

/**
 * Who made what is new since the last review.
 * - `command`: it is short and has just ended.
 * - `unknown`: its processes have run, and the person has had time to work too.
 * - `shared`: an unconfined command was allowed lately.
 * - `other`: its processes have not run.
 */
export type Maker = 'command' | 'unknown' | 'shared' | 'other';

/** Watches over one command's writable folders. */
export class Guard {
  readonly #layout: Layout;
  readonly #indexes: readonly FolderIndex[];
  readonly #disk: Disk;
  readonly #keptIn: string;
  /** The control paths that were there before the command, each link with its target. */
  readonly #known = new Map<string, string | undefined>();
  /** The text of each repository's settings, as it was last seen. */
  readonly #settings = new Map<string, string>();
  readonly #allowed: string[] = [];

  constructor(layout: Layout, indexes: readonly FolderIndex[], disk: Disk, keptIn: string) {
    this.#layout = layout;
    this.#indexes = indexes;
    this.#disk = disk;
    this.#keptIn = keptIn;
    for (const path of indexes.flatMap(findsIn).flatMap(controlPaths)) this.#learn(path);
    for (const { path } of layout.entries)
      if (this.#known.has(path) && /\/config(\.worktree)?$/.test(path) && disk.kind(path) === 'file')
        this.#settings.set(path, disk.text(path));
  }

  /** Indexes the new placeholders while the command runs, so that the review at its end is quicker. */
  lookAhead(): void {
    // Errors are ignored here, since the review refreshes again and handles them.
    const refresh = () => void Promise.allSettled(this.#indexes.map((index) => index.refresh()));
    setTimeout(refresh, WRAPPER_LEAD_MS).unref();
  }

  /** Another call was allowed to write these. */
  allow(paths: readonly string[]): void {
    this.#allowed.push(...paths);
  }

  /**
   * What makes git run a program is set aside whoever made it, since a prompt or an editor runs `git status` by itself.
   * Any other new path stays if the command cannot have made it, and is only reported if a checkout may have brought it.
   */
  async review(maker: () => Maker, submodules: readonly string[] = []): Promise<Refusal[]> {
    const refusals = [...this.#restoreSettings(), ...this.#restoreLinks(maker)];
    await this.#refresh();
    // A path that has gone has no mount over it any more, so it counts as new when it is back.
    for (const [path, target] of this.#known)
      if (target === undefined && !this.#disk.kind(path)) this.#known.delete(path);
    const made: string[] = [];
    const finds = [...this.#indexes.flatMap(findsIn), ...submodules.flatMap((path) => this.#repositoryAt(path))];
    const gitDirs = finds.filter(({ role }) => role === 'git-folder').map(({ path }) => path);
    for (const find of finds) {
      for (const path of controlPaths(find).filter((each) => this.#isNew(each))) {
        if (find.role !== 'control') {
          if (!this.#runsPrograms(path, gitDirs)) continue;
          // Outside `.git`, move only `HEAD` away, since git ignores `hooks` and `config` in a folder without it.
          const isInGit = /\/\.git(\/|$)/.test(path);
          const culprit = isInGit || this.#disk.kind(path) === 'file' ? path : joinPath(find.path, 'HEAD');
          if (this.#disk.kind(culprit)) refusals.push(this.#setAside(culprit));
        } else if (!this.#isCopy(path)) made.push(path);
      }
    }
    return made.length > 0 ? [...refusals, ...(await this.#settle(made, maker()))] : refusals;
  }

  async #settle(paths: string[], maker: Maker): Promise<Refusal[]> {
    const refusals: Refusal[] = [];
    for (const path of paths) {
      const stays = maker === 'unknown' ? await this.#isCheckedOut(path) : maker !== 'command';
      // Another command's review may have dealt with it meanwhile.
      if (!this.#isNew(path)) continue;
      if (stays) this.#learn(path);
      if (!stays) refusals.push(this.#setAside(path));
      else if (maker !== 'other') refusals.push({ path, access: 'write', message: msg('sandbox.appeared', { path }) });
    }
    return refusals;
  }

  /** Moving such a path would show in git as a deletion, which the next commit would record. */
  async #isCheckedOut(path: string): Promise<boolean> {
    const checkout = repositoryAround(parentOf(path), this.#disk);
    if (checkout === undefined) return false;
    // Git writes the files first, and its index last.
    if (this.#disk.kind(joinPath(gitFolders(checkout, this.#disk).own, 'index.lock'))) return true;
    const filesIn = (each: string): string[] =>
      this.#disk.kind(each) === 'folder'
        ? this.#disk.list(each).flatMap(({ name }) => filesIn(joinPath(each, name)))
        : [each];
    const files = filesIn(path);
    return files.length > 0 && (await storedInGit(checkout, files)).length === files.length;
  }

  /** A command could hide what it made by taking a folder's permissions away, so they are given back. */
  async #refresh(): Promise<void> {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await Promise.all(this.#indexes.map((index) => index.refresh()));
      const closed = this.#indexes
        .flatMap(findsIn)
        .filter(({ path, role }) => role === 'unreadable' && this.#mayChange(path));
      const own = closed.filter(({ path }) => lstatSync(path).uid === process.getuid?.());
      if (own.length === 0) return;
      for (const { path } of own)
        inParentOf(path, (cwd) => execFileSync(systemProgram('chmod'), ['u+rwx', `./${baseName(path)}`], { cwd }));
    }
  }

  #learn(path: string): void {
    const kind = this.#disk.kind(path);
    if (kind) this.#known.set(path, kind === 'link' ? this.#disk.linkTarget(path) : undefined);
  }

  #isAllowed(path: string): boolean {
    return this.#allowed.some((each) => isWithin(each, path) || isWithin(path, each));
  }

  #mayChange(path: string): boolean {
    const layout = this.#layout;
    return (
      layout.accessAt(path) === 'write' &&
      !this.#isAllowed(path) &&
      !layout.isOpened(path, 'write') &&
      !layout.holdsOpenedWrite(path)
    );
  }

  #isNew(path: string): boolean {
    const kind = this.#mayChange(path) ? this.#disk.kind(path) : undefined;
    if (!kind) return false;
    return (
      !this.#known.has(path) || this.#known.get(path) !== (kind === 'link' ? this.#disk.linkTarget(path) : undefined)
    );
  }

  /** A submodule can lie in a folder that has no index, such as `node_modules`. */
  #repositoryAt(checkout: string): Find[] {
    const path = joinPath(checkout, '.git');
    const kind = this.#disk.kind(path);
    return kind ? [{ path, kind, role: kind === 'folder' ? 'git-folder' : 'git-pointer' }] : [];
  }

  #runsPrograms(path: string, gitDirs: string[]): boolean {
    const disk = this.#disk;
    const isChecked = (folder: string) => gitDirs.includes(folder) || this.#layout.accessAt(folder) !== 'write';
    switch (baseName(path)) {
      case '.git':
        return !isChecked(gitFolders(parentOf(path), disk).own);
      case 'commondir':
        return disk.kind(path) !== 'file' || !isChecked(pathFrom(parentOf(path), disk.text(path), disk));
      case 'hooks':
        return !hasNoHooks(path, disk);
      case 'gitdir':
        return false;
      default:
        return (
          disk.kind(path) !== 'folder' &&
          (disk.kind(path) === 'link' ||
            !isHarmlessConfig(path, disk, (checkout) => this.#indexes.some(({ root }) => isWithin(checkout, root))))
        );
    }
  }

  /** A copy of the project's own control file, as in a new worktree, gives no new control. */
  #isCopy(path: string): boolean {
    return [...this.#known.keys()].some(
      (known) =>
        this.#indexes.some(({ root }) => isWithin(known, root) && path.endsWith(known.slice(root.length))) &&
        known !== path &&
        this.#layout.accessAt(known) !== 'write' &&
        this.#repeats(path, known),
    );
  }

  #repeats(path: string, original: string): boolean {
    const disk = this.#disk;
    const kind = disk.kind(path);
    if (kind !== disk.kind(original) || kind === 'link') return false;
    if (kind === 'folder')
      return disk.list(path).every(({ name }) => this.#repeats(joinPath(path, name), joinPath(original, name)));
    const text = disk.text(path);
    return text === disk.text(original) && (text !== '' || disk.stats(path)?.size === 0);
  }

  #setAside(path: string): Refusal {
    const folder = join(this.#keptIn, `${new Date().toISOString().slice(0, 10)}-${randomUUID().slice(0, 8)}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    inParentOf(path, (cwd) => {
      // The command may have taken the write permission away to keep the file there.
      execFileSync(systemProgram('chmod'), ['u+rwx', '.'], { cwd });
      if (this.#disk.kind(path) === 'folder')
        execFileSync(systemProgram('chmod'), ['u+rwx', `./${baseName(path)}`], { cwd });
      execFileSync(systemProgram('mv'), ['-f', `./${baseName(path)}`, folder], { cwd });
    });
    return { path, access: 'write', message: msg('sandbox.setAside', { path, kept: join(folder, baseName(path)) }) };
  }

  /** Git replaces its settings file whenever the person changes a setting, and the new file has no mount over it. */
  #restoreSettings(): Refusal[] {
    return [...this.#settings].flatMap(([path, before]) => {
      const now = this.#disk.text(path);
      const isUnreadable = now === '' && Boolean(this.#disk.stats(path)?.size);
      if (this.#isAllowed(path) || !(isUnreadable || addsProgram(before, now))) {
        this.#settings.set(path, now);
        return [];
      }
      const refusal = this.#setAside(path);
      inParentOf(path, (folder) => writeFileSync(join(folder, baseName(path)), before, { flag: 'wx' }));
      return refusal;
    });
  }

  #restoreLinks(maker: () => Maker): Refusal[] {
    return [...this.#known].flatMap(([path, target]) => {
      if (target === undefined || !this.#mayChange(path) || this.#disk.kind(parentOf(path)) !== 'folder') return [];
      if (this.#disk.kind(path) && !this.#isNew(path)) return [];
      if (maker() === 'other' || maker() === 'shared') {
        this.#known.delete(path);
        return [];
      }
      const replacement = this.#disk.kind(path) ? [this.#setAside(path)] : [];
      inParentOf(path, (folder) => symlinkSync(target, join(folder, baseName(path))));
      return [...replacement, { path, access: 'write' as const, message: msg('sandbox.linkRestored', { path }) }];
    });
  }
}
