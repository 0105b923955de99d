import { chmodSync, rmSync } from 'node:fs';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { DoorOpener, OpenDoor } from './network.ts';

const LONGEST_SOCKET_PATH = 103;

/** Opens the private socket that hooks and the command line use. */
export async function openSocket(path: string, openDoor: DoorOpener): Promise<OpenDoor> {
  if (Buffer.byteLength(path) > LONGEST_SOCKET_PATH)
    throw new AssentError('unavailable', msg('error.system.socketPath', { socket: path }));
  const isFile = process.platform !== 'win32';
  // This process holds the data folder's lock, so a socket there was left by a gate that has ended.
  if (isFile) rmSync(path, { force: true });
  const door = await openDoor({ path });
  if (isFile) chmodSync(path, 0o600);
  return door;
}
