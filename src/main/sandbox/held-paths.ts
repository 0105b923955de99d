// A running command could swap a path for a link between its check and the next command's mount, and so have any file
// mounted. Such a path is opened and checked here, and mounted by its descriptor.
import { closeSync, constants, openSync, readlinkSync } from 'node:fs';
import { isWithin, parentOf } from '../../shared/paths.ts';
import type { Layout } from './layout.ts';

/** The wrapper uses the descriptors below this. */
const FIRST_FD = 20;

/** A path is fixed for a command if that cannot write the folder around it, or has a mount at or beneath it. */
function canSwap(running: Layout, path: string): boolean {
  for (let each = path; each !== '/'; each = parentOf(each)) {
    if (running.accessAt(parentOf(each)) !== 'write') continue;
    if (!running.entries.some((entry) => isWithin(entry.path, each))) return true;
  }
  return false;
}

export class HeldPaths {
  /** The wrapper's descriptor for each path. */
  readonly descriptors = new Map<string, number>();
  /** Shell code with which the wrapper takes the descriptors over. */
  readonly lines: string[] = [];
  readonly #own: number[] = [];

  constructor(layout: Layout, running: readonly Layout[]) {
    if (process.platform !== 'linux' || running.length === 0) return;
    try {
      for (const { path, access, source } of layout.entries)
        if (access !== 'none' && !source && running.some((each) => canSwap(each, path))) this.#hold(path);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close(): void {
    for (const fd of this.#own.splice(0)) closeSync(fd);
  }

  #hold(path: string): void {
    const own = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    this.#own.push(own);
    const link = `/proc/${process.pid}/fd/${own}`;
    if (readlinkSync(link) !== path) throw new Error(`${path} was moved just now.`);
    const fd = FIRST_FD + 2 * this.descriptors.size;
    this.descriptors.set(path, fd);
    this.lines.push(`exec ${fd}<${link} ${fd + 1}<${link} || refuse 'a file of the project was moved just now.'`);
  }
}
