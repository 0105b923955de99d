import { once } from 'node:events';
import { chmodSync, rmSync } from 'node:fs';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { inodeOf } from '../store/file-guard.ts';
import type { DoorOpener, OpenSocket } from './network.ts';
import { isPipeFile, openPipe } from './pipe.ts';

const LONGEST_SOCKET_PATH = 103;

/** Opens the private socket that hooks and the command line use. */
export async function openSocket(path: string, openDoor: DoorOpener): Promise<OpenSocket> {
  if (isPipeFile(path)) return openPipe(path, openDoor);
  if (Buffer.byteLength(path) > LONGEST_SOCKET_PATH)
    throw new AssentError('unavailable', msg('error.system.socketPath', { socket: path }));

  // This process holds the data folder's lock, so a socket there was left by a gate that has ended.
  rmSync(path, { force: true });
  const door = await openDoor({ path });
  chmodSync(path, 0o600);
  let inode = inodeOf(path);

  async function restore() {
    if (inodeOf(path) === inode) return;
    // Closing removes whatever is at the path, so it must come first.
    door.server.close();
    rmSync(path, { force: true });
    await once(door.server.listen(path), 'listening');
    chmodSync(path, 0o600);
    inode = inodeOf(path);
  }
  return { ...door, restore };
}
