import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { AssentError } from '../../shared/errors.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import { isSettledTime } from '../../shared/time.ts';

/** What happened to the open database. With `walGone` only its write-ahead log was deleted or replaced. */
export type Loss = 'deleted' | 'replaced' | 'overwritten' | 'walGone';

/** The byte of SQLite's header that is 2 in write-ahead mode. It is 1 in a backup. */
const WRITE_VERSION_AT = 18;
const WAL_VERSION = 2;

export const inodeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.ino;

/** Detects that an open database is no longer at its path. SQLite would go on committing to the deleted file. */
export class FileGuard {
  /** What the person should do about a loss. */
  advice: Message = msg('error.system.rescueRunning');
  onLoss?: () => void;
  readonly #file: string;
  readonly #inode?: number;
  readonly #walInode?: number;
  /** Stays open, since closing any descriptor of the file would drop SQLite's locks. */
  readonly #descriptor: number;
  readonly #byte = Buffer.alloc(1);
  /** The file's change time when its header was last found sound. */
  #soundAt?: number;
  #loss?: Loss;

  constructor(file: string) {
    this.#file = file;
    this.#inode = inodeOf(file);
    this.#walInode = inodeOf(`${file}-wal`);
    this.#descriptor = openSync(file, 'r');
  }

  get ownsWal() {
    return inodeOf(`${this.#file}-wal`) === this.#walInode;
  }

  /** Looks at the disk. A loss lasts until the gate is started again. */
  check(): Loss | undefined {
    if (this.#loss) return this.#loss;
    this.#loss = this.#findLoss();
    if (this.#loss) this.onLoss?.();
    return this.#loss;
  }

  /** The message for the loss that the last check found, with its remedy. */
  get fault(): Message | undefined {
    if (!this.#loss) return undefined;
    const file = this.#loss === 'walGone' ? `${this.#file}-wal` : this.#file;
    const what = msg(`error.system.${this.#loss === 'walGone' ? 'deleted' : this.#loss}`);
    return msg('error.system.databaseLost', { file, what, advice: this.advice });
  }

  throwIfLost() {
    const { fault } = this;
    if (fault) throw new AssentError('unavailable', fault);
  }

  /** Call it after closing the database. */
  close() {
    closeSync(this.#descriptor);
  }

  #findLoss(): Loss | undefined {
    const stats = statSync(this.#file, { throwIfNoEntry: false });
    if (!stats) return 'deleted';
    if (stats.ino !== this.#inode) return 'replaced';
    if (stats.ctimeMs !== this.#soundAt) {
      const isSettled = isSettledTime(stats.ctimeMs, Date.now());
      const length = readSync(this.#descriptor, this.#byte, 0, 1, WRITE_VERSION_AT);
      if (length === 0 || this.#byte[0] !== WAL_VERSION) return 'overwritten';
      this.#soundAt = isSettled ? stats.ctimeMs : undefined;
    }
    return this.ownsWal ? undefined : 'walGone';
  }
}
