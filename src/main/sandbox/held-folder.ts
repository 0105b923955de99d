import { closeSync, constants, openSync, readlinkSync } from 'node:fs';

/** A folder held open, so that running code cannot swap it for a link while the gate changes something in it. */
export function holdFolder(folder: string): { path: string; close: () => void } {
  if (process.platform !== 'linux') return { path: folder, close: () => undefined };
  const fd = openSync(folder, constants.O_RDONLY | constants.O_DIRECTORY);
  const path = `/proc/${process.pid}/fd/${fd}`;
  if (readlinkSync(path) === folder) return { path, close: () => closeSync(fd) };
  closeSync(fd);
  throw new Error(`${folder} was moved.`);
}
