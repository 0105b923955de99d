// A running command could swap a path for a link between its check and the next command's mount, and so have any file
// mounted. Such a path is opened and checked here, and mounted by its descriptor.
import { closeSync, constants, openSync, readlinkSync } from 'node:fs';
import { isWithin, parentOf } from '../../shared/paths.ts';
import type { Layout } from './layout.ts';

/** The wrapper uses the descriptors below this. */
const FIRST_FD = 20;

/**
 * Whether a running command could replace the path: it can write the parent, and has no mount at or beneath the path.
 */
function canSwap(running: Layout, path: string): boolean {
  for (let each = path; each !== '/'; each = parentOf(each)) {
    if (running.accessAt(parentOf(each)) !== 'write') continue;
    if (!running.entries.some((entry) => isWithin(entry.path, each))) return true;
  }
  return false;
}

export class HeldPaths {
  readonly #running: () => readonly Layout[];
  readonly #own: number[] = [];

  constructor(running: () => readonly Layout[]) {
    this.#running = running;
  }

  /** Shell code with which the wrapper takes the descriptors over. */
  get line(): string {
    const redirections = this.#own.map((own, at) => `${FIRST_FD + at}</proc/${process.pid}/fd/${own}`);
    return `take_descriptors() { exec ${redirections.join(' ')}; }`;
  }

  get isEmpty(): boolean {
    return this.#own.length === 0;
  }

  isSwappable(path: string): boolean {
    return this.#running().some((layout) => canSwap(layout, path));
  }

  /** The wrapper's descriptor for one mount, which bubblewrap then closes. Nothing for a path that cannot be swapped. */
  hold(path: string): number | undefined {
    if (!this.isSwappable(path)) return undefined;
    const own = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    this.#own.push(own);
    if (readlinkSync(`/proc/self/fd/${own}`) !== path) throw new Error(`${path} was moved just now. Run it again.`);
    return FIRST_FD + this.#own.length - 1;
  }

  close(): void {
    for (const fd of this.#own.splice(0)) closeSync(fd);
  }
}
