import { closeSync, openSync, readSync, statSync } from 'node:fs';

const MOST_BYTES = 256 * 1024;

/** Only what a person is shown depends on these, so a file that cannot be read is no error. */
export interface LocalFiles {
  /** A small file's text. */
  whole(path: string): string | undefined;
  /** The end of a file of any size. */
  tail(path: string): string | undefined;
}

function readEnd(path: string, longestFile: number): string | undefined {
  try {
    // Opening a pipe or a device could wait for ever, and a share would be contacted.
    const stats = path.startsWith('//') ? undefined : statSync(path);
    if (!stats?.isFile() || stats.size > longestFile) return undefined;
    const bytes = Buffer.alloc(Math.min(stats.size, MOST_BYTES));
    const file = openSync(path, 'r');
    try {
      return bytes.toString('utf8', 0, readSync(file, bytes, { position: stats.size - bytes.length }));
    } finally {
      closeSync(file);
    }
  } catch {
    return undefined;
  }
}

export const LOCAL_FILES: LocalFiles = {
  whole: (path) => readEnd(path, MOST_BYTES),
  tail: (path) => readEnd(path, Infinity),
};
