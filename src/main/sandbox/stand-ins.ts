// Files of Assent's that a confined command sees in place of real ones.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shortHash } from './caches.ts';

export class StandIns {
  readonly #folder: string;
  readonly #written = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The path of a file that holds `text`. */
  fileWith(text: string): string {
    const path = join(this.#folder, shortHash(text));
    if (this.#written.has(path)) return path;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, text, { mode: 0o600 });
    this.#written.add(path);
    return path;
  }
}
