// Files of Assent's that a confined command sees in place of real ones.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { secretSpans } from '../audit/secret-patterns.ts';
import { shortHash } from './caches.ts';

const REGISTRY_LOGIN = /^.*(_auth|_password|npmAuth|^\s*key\s*=).*$/gim;

/** A settings file that still says where packages come from, without the credentials. */
export const withoutTokens = (text: string) =>
  text
    .replace(REGISTRY_LOGIN, '')
    .split('\n')
    .map((line) => {
      const plain = line.replace(/(?<=:\/\/)[^/\s]+@/g, '');
      return secretSpans(plain).length > 0 ? '' : plain;
    })
    .join('\n');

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
