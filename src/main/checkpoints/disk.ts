// Reads and writes in a project without following links, which an agent can plant at any moment.
import * as fs from 'node:fs';
import { codeOf } from '../../shared/errors.ts';
import { nameFromBytes, onDisk, pathFromBytes } from './names.ts';

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK, O_DIRECTORY } = fs.constants;
const HAS_PROC = process.platform === 'linux';
/** Linux opens a folder with this flag whatever its mode is. Node does not export it. */
const O_PATH = 0o10000000;

/** Nothing is at the path, or a link or a file is where a folder should be. */
export const isAbsence = (error: unknown) => ['ENOENT', 'ENOTDIR', 'ELOOP'].includes(codeOf(error));

export const isRefusal = (error: unknown) => ['EACCES', 'EPERM', 'EBUSY', 'ENAMETOOLONG'].includes(codeOf(error));

export function realPathOf(path: string): string {
  const real = pathFromBytes(fs.realpathSync.native(onDisk(path), 'buffer'));
  return process.platform === 'win32' ? real.replaceAll('\\', '/') : real;
}

function assertNoLink(path: string, real: string) {
  // Other systems' disks may spell the same path in another case or Unicode form.
  const spelling = (each: string) => (HAS_PROC ? each : each.normalize().toLowerCase());
  if (spelling(real) !== spelling(path))
    throw Object.assign(new Error(`${path} leads through a link.`), { code: 'ELOOP' });
}

function withOpen<T>(path: string, flags: number, work: (descriptor: number) => T): T {
  const descriptor = fs.openSync(onDisk(path), flags | O_NOFOLLOW | O_NONBLOCK);
  try {
    const real = HAS_PROC ? pathFromBytes(fs.readlinkSync(`/proc/self/fd/${descriptor}`, 'buffer')) : realPathOf(path);
    assertNoLink(path, real);
    return work(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export const withFile = <T>(path: string, work: (descriptor: number) => T) => withOpen(path, O_RDONLY, work);

/** On Linux, `work` gets a path that stays on this folder even if a link takes its place meanwhile. */
export function withFolder<T>(path: string, work: (pinned: string) => T): T {
  if (HAS_PROC) return withOpen(path, O_PATH | O_DIRECTORY, (descriptor) => work(`/proc/self/fd/${descriptor}`));
  assertNoLink(path, realPathOf(path));
  return work(path);
}

/** False for a folder that does not exist. */
export function leadsThroughLink(folder: string): boolean {
  try {
    return withFolder(folder, () => false);
  } catch (error) {
    return codeOf(error) !== 'ENOENT';
  }
}

export function listFolder(path: string): string[] {
  return withFolder(path, (pinned) => fs.readdirSync(onDisk(pinned), 'buffer').map(nameFromBytes));
}

export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(onDisk(path), { throwIfNoEntry: false });
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw error;
  }
}

/** Nothing unless it is a readable, regular file of at most that size. */
export function readSmallFile(path: string, maxBytes = 1 << 20): Buffer | undefined {
  try {
    return withFile(path, (descriptor) => {
      const stats = fs.fstatSync(descriptor);
      if (!stats.isFile() || stats.size > maxBytes) return undefined;
      const bytes = Buffer.allocUnsafe(stats.size);
      return bytes.subarray(0, fs.readSync(descriptor, bytes));
    });
  } catch (error) {
    if (isAbsence(error) || isRefusal(error)) return undefined;
    throw error;
  }
}
