// Sockets in shared folders. A network namespace does not stop a connection to one, so each is hidden.
import { readFileSync } from 'node:fs';
import { baseName } from '../../shared/paths.ts';
import type { Disk } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import { isSecret } from '../effects/sensitive-paths.ts';

const DATABASE_SOCKET = /^(\.s\.PGSQL\.\d+|mysql[dx]?\.sock|mongodb-\d+\.sock|(redis|valkey)[\w-]*\.sock)$/;
/** Folders in which desktops, terminals and agents make their sockets. */
const SOCKET_FOLDER =
  /^(\.(X11|ICE|XIM|font)-unix|(ssh|tmux|zellij|pulse|dbus|gpg|keyring)-.+|nvim\..+|emacs\d+|u?screens?|cc-socks)$/;

export const isDatabaseSocket = (path: string) => DATABASE_SOCKET.test(baseName(path));

/** The sockets bound in the network of a process. Those that confined code makes are in another, and stay open to it. */
export function boundSockets(pid: number): string[] {
  if (process.platform !== 'linux') return [];
  const table = readFileSync(`/proc/${pid}/net/unix`, 'utf8');
  return [...new Set([...table.matchAll(/^(?:\S+ +){7}(\/.*)$/gm)].map(([, path = '']) => path))];
}

/** The entries of a temporary folder that hold sockets or secrets. */
export const privateScratch = (folder: string, disk: Disk) =>
  disk
    .list(folder)
    .filter(({ name }) => SOCKET_FOLDER.test(name) || isSecret(`/${name}`))
    .map(({ name }) => joinPath(folder, name));
