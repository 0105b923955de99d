// pnpm, uv and Bun install packages as hard links into a store that all projects share, so writing such a file would
// change the store. Each is replaced by a copy before confined code can reach it.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, constants, fstatSync, lutimesSync, openSync, renameSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { baseName, parentOf } from '../../shared/paths.ts';
import type { Disk } from '../effects/machine.ts';
import type { FolderIndex } from '../effects/folder-index.ts';
import { holdFolder } from './held-folder.ts';
import { systemProgram } from './network/system-program.ts';

const PACKAGE_FOLDER = /^(node_modules|\.?venv|site-packages)$/;

const packageFolders = (index: FolderIndex) =>
  index.find('packages', ({ path, entries }) =>
    entries.flatMap(({ name, kind }) => (kind === 'folder' && PACKAGE_FOLDER.test(name) ? join(path, name) : [])),
  );

async function replaceByCopy(path: string): Promise<void> {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const [stats, copy] = [fstatSync(file), join(parentOf(path), randomUUID())];
    if (!stats.isFile()) return;
    const source = process.platform === 'linux' ? `/proc/self/fd/${file}` : path;
    await copyFile(source, copy, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    // Python's compiled files are valid only for the same time.
    lutimesSync(copy, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    renameSync(copy, path);
  } finally {
    closeSync(file);
  }
}

async function unshare(folder: string): Promise<void> {
  const args = [folder, '-type', 'f', '-links', '+1', '-print0'];
  const { stdout } = await promisify(execFile)(systemProgram('find'), args, { maxBuffer: Infinity });
  for (const [parent, files] of Map.groupBy(stdout.split('\0').filter(Boolean), parentOf)) {
    const held = holdFolder(parent);
    try {
      for (const file of files) await replaceByCopy(join(held.path, baseName(file)));
    } finally {
      held.close();
    }
  }
}

export class HardLinks {
  readonly #disk: Disk;
  readonly #done = new Map<string, { state: string; finished: Promise<void> }>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** Looks again only after an install. Returns the folders that could not be finished, which must stay read-only. */
  async unshare(indexes: readonly FolderIndex[], isWritable: (folder: string) => boolean): Promise<string[]> {
    const folders = indexes.flatMap(packageFolders).filter(isWritable);
    const results = await Promise.allSettled(folders.map((folder) => this.#once(folder)));
    return folders.filter((_, at) => results[at]?.status === 'rejected');
  }

  #once(folder: string): Promise<void> {
    const kept = this.#done.get(folder);
    const state = this.#stateOf(folder);
    if (kept?.state === state) return kept.finished;
    const finished = unshare(folder);
    this.#done.set(folder, { state, finished });
    finished.catch(() => this.#done.delete(folder));
    return finished;
  }

  /** Every installer changes one of these. */
  #stateOf(folder: string): string {
    const pythons = this.#disk.list(join(folder, 'lib')).map(({ name }) => `lib/${name}/site-packages`);
    const marks = ['', '.bin', '.pnpm', '.bun', '.modules.yaml', '.yarn-state.yml', '../bun.lock', ...pythons];
    return marks.map((mark) => this.#disk.stats(join(folder, mark))?.ctimeMs).join();
  }
}
