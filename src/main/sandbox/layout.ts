import { isWithin, parentOf } from '../../shared/paths.ts';
import type { Environment } from './environment.ts';
import { RANK, type Opened, type Reach } from './profile.ts';

export interface Entry {
  path: string;
  access: Reach;
  isFolder: boolean;
  /** What stands at `path` in place of the real thing: a path of Assent's, `EMPTY_FOLDER` or `THROWAWAY_COPY`. */
  source?: string;
  /** It does not exist, so a placeholder is made for the mount, and removed afterwards if it is still empty. */
  isMissing?: boolean;
  /** The client removes the placeholder itself. */
  isKept?: boolean;
}

/** What is known only when a command starts. */
export interface Start {
  environment: Environment;
  /** The process that starts it, whose sockets must be hidden too. */
  pid: number;
  /** Files that the client's own script reads, and one that it writes. */
  reads: string[];
  writes?: string;
}

export const EMPTY_FOLDER = 'empty';
/** The real folder, with changes that are dropped when the command ends. */
export const THROWAWAY_COPY = 'copy';

/** A profile resolved against the disk. The deepest entry that holds a path decides, and without one it is closed. */
export class Layout {
  /** Secret and control paths that were allowed for this command. */
  readonly opened: readonly Opened[];
  /** Links that must be there for the paths that lead through them, each with its target. */
  readonly links = new Map<string, string>();
  /** Closed folders that must be there all the same, such as the home folder. */
  readonly folders: string[] = [];
  readonly #entries = new Map<string, Entry>();
  #sorted?: Entry[];

  constructor(opened: readonly Opened[] = []) {
    this.opened = opened;
  }

  /** Outer ones first. */
  get entries(): readonly Entry[] {
    return (this.#sorted ??= [...this.#entries.values()].sort((a, b) => a.path.length - b.path.length));
  }

  entryFor(path: string): Entry | undefined {
    for (let each = path; ; each = parentOf(each)) {
      const entry = this.#entries.get(each);
      if (entry || each === '/') return entry;
    }
  }

  /** The access to the real file or folder at `path`, as opposed to a stand-in. */
  accessAt(path: string): Reach {
    const entry = this.entryFor(path);
    return entry && !entry.source ? entry.access : 'none';
  }

  isOpened(path: string, access: Reach): boolean {
    return this.opened.some(
      (each) => RANK[each.access] >= RANK[access] && (each.isWhole ? isWithin(path, each.path) : path === each.path),
    );
  }

  holdsOpenedWrite(folder: string): boolean {
    return this.opened.some(({ path, access }) => access === 'write' && isWithin(path, folder));
  }

  set(entry: Entry): void {
    this.#entries.set(entry.path, entry);
    this.#sorted = undefined;
  }

  /** Adds the entry only where it takes access away, so that protecting a path never reveals it. */
  restrict(entry: Entry): void {
    if (RANK[entry.access] < RANK[this.accessAt(entry.path)]) this.set(entry);
  }
}
