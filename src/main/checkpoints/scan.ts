import type { Stats } from 'node:fs';
import { isSettledTime } from '../../shared/time.ts';
import { isAbsence, isRefusal, listFolder, statOf } from './disk.ts';
import { checkoutAround, gitFolderOf, isGitPath, isLooseObjectFolder } from './git-files.ts';
import { LeftOutFolders } from './left-out.ts';
import { MAX_FILE_BYTES, folderMode, isAtRisk, placeholder, recordFile, type Recording } from './record.ts';
import { isPartialName } from './restore.ts';
import { writeTree, type Entry } from './trees.ts';

/** An entry with the file status that it was read at. While that status is the same, it is not read again. */
export interface Scanned extends Entry {
  name: string;
  ctimeMs: number;
  mtimeMs: number;
  size: number;
  ino: number;
  children?: Scanned[];
  /** The paths at or below it that are too large or unreadable. */
  atRisk?: string[];
}

export interface ScanOptions {
  maxBytes: number;
  hasNewIndex: boolean;
  /** A call is waiting, so the scan takes shortcuts, and fails if the project exceeds the storage limit. */
  isBeforeCall: boolean;
  /** Assent's data folder, which may be inside a project. */
  dataFolder: string;
}

export class ProjectTooLarge extends Error {}

const isUnchanged = (known: Scanned, stats: Stats) =>
  known.ctimeMs === stats.ctimeMs &&
  known.mtimeMs === stats.mtimeMs &&
  known.size === stats.size &&
  known.ino === stats.ino;

/** Changes when the repository's index does, which may make a folder tracked. */
export function indexStamp(root: string): number | undefined {
  const folder = gitFolderOf(checkoutAround(root) ?? root);
  return folder ? statOf(`${folder}/index`)?.ctimeMs : undefined;
}

/** One walk over a project. It never changes the previous walk's entries, so a failure leaves them valid. */
export class Scan {
  readonly #recording: Recording;
  readonly #leftOut: LeftOutFolders;
  readonly #options: ScanOptions;
  readonly #startedAt = Date.now();
  #bytesLeft: number;
  filesRead = 0;

  constructor(recording: Recording, options: ScanOptions) {
    this.#recording = recording;
    this.#leftOut = new LeftOutFolders(recording.root, MAX_FILE_BYTES);
    this.#options = options;
    this.#bytesLeft = options.maxBytes;
  }

  visit(path: string, name: string, known?: Scanned): Scanned | undefined {
    let stats: Stats | undefined;
    try {
      stats = statOf(path);
      if (!stats) return undefined;
      if (stats.isDirectory())
        return path === this.#options.dataFolder ? undefined : this.#folder(path, name, stats, known);
      const scanned = known && isUnchanged(known, stats) ? known : this.#file(path, name, stats);
      if (scanned?.kind === 'file' || scanned?.kind === 'chunks') this.#bytesLeft -= stats.size;
      if (this.#bytesLeft < 0 && this.#options.isBeforeCall) throw new ProjectTooLarge();
      return scanned;
    } catch (error) {
      if (isAbsence(error)) return undefined;
      if (isRefusal(error)) return this.#scanned(path, name, placeholder('unreadable'));
      throw error;
    }
  }

  #scanned(path: string, name: string, entry: Entry, stats?: Stats, children?: Scanned[]): Scanned {
    const { ctimeMs = NaN, mtimeMs = NaN, size = 0, ino = 0 } = stats ?? {};
    const isSettled = isSettledTime(ctimeMs, this.#startedAt);
    const atRisk = isAtRisk(entry) ? [path] : children?.flatMap((child) => child.atRisk ?? []);
    const { kind, mode, id } = entry;
    return { kind, mode, id, name, ctimeMs: isSettled ? ctimeMs : NaN, mtimeMs, size, ino, children, atRisk };
  }

  #file(path: string, name: string, stats: Stats) {
    // Restoring one of git's lock files would block git.
    if (isPartialName(name) || (name.endsWith('.lock') && isGitPath(this.#recording.root, path))) return undefined;
    // Keep the scan after a call even if it exceeds the limit, so that the call's other changes can be undone.
    if (this.#bytesLeft < 0 && stats.isFile()) return this.#scanned(path, name, placeholder('too_large', stats));
    this.filesRead++;
    const entry = recordFile(this.#recording, path, stats);
    return entry && this.#scanned(path, name, entry, stats);
  }

  #reasonToLeaveOut(path: string, stats: Stats, known?: Scanned) {
    // A recorded folder stays recorded, or an agent could hide one by editing .gitignore.
    if (known?.children || path === this.#recording.root || isGitPath(this.#recording.root, path)) return undefined;
    const wasLeftOut = known?.kind === 'generated' || known?.kind === 'too_large' ? known.kind : undefined;
    if (known && wasLeftOut && !this.#options.hasNewIndex && isUnchanged(known, stats)) return wasLeftOut;
    // Keep the earlier result, since reading a large git index after every build is slow.
    if (wasLeftOut === 'generated' && !this.#options.hasNewIndex && !this.#leftOut.holdsWork(path)) return wasLeftOut;
    return this.#leftOut.reasonFor(path);
  }

  #folder(path: string, name: string, stats: Stats, known?: Scanned): Scanned {
    const reason = this.#reasonToLeaveOut(path, stats, known);
    const isSame = known !== undefined && isUnchanged(known, stats);
    if (reason) return isSame && known.kind === reason ? known : this.#scanned(path, name, placeholder(reason), stats);

    const old = known?.children;
    // Git never changes an object in place, and `git status` does not look at them either. The scan after a call does.
    if (
      isSame &&
      old &&
      this.#options.isBeforeCall &&
      isLooseObjectFolder(path) &&
      isGitPath(this.#recording.root, path) &&
      !known.atRisk?.length
    )
      return known;
    const children: Scanned[] = [];
    const add = (childName: string, child?: Scanned) => {
      const scanned = this.visit(`${path}/${childName}`, childName, child);
      if (scanned) children.push(scanned);
    };
    if (isSame && old) {
      for (const child of old) add(child.name, child);
      if (children.length === old.length && children.every((child, index) => child === old[index])) return known;
    } else {
      const byName = new Map(old?.map((child) => [child.name, child]));
      for (const childName of listFolder(path)) add(childName, byName.get(childName));
    }
    const id = writeTree(
      this.#recording.objects,
      children.map((child) => [child.name, child]),
    );
    const scanned = this.#scanned(path, name, { kind: 'folder', mode: folderMode(stats), id }, stats, children);
    // A child that was missed while it was being replaced must be looked for again.
    if (isSame && old && children.length < old.length) scanned.ctimeMs = NaN;
    return scanned;
  }
}
