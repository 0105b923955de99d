import { existsSync } from 'node:fs';
import { LocalizedError } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';

/** PATH is not searched, since it may hold a folder that confined code can write, such as `node_modules/.bin`. */
const SYSTEM_FOLDERS = ['/usr/bin', '/bin', '/usr/local/bin', '/run/current-system/sw/bin'];

export function systemProgram(name: string): string {
  const path = SYSTEM_FOLDERS.map((folder) => `${folder}/${name}`).find(existsSync);
  if (!path) throw new LocalizedError(msg('sandbox.notInstalled', { program: name }));
  return path;
}
