import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export interface DataFolder {
  path: string;
  database: string;
  socket: string;
}

export function dataFolder(path = process.env.ASSENT_HOME || join(homedir(), '.assent')): DataFolder {
  const folder = resolve(path);
  const socket =
    process.platform === 'win32'
      ? `\\\\.\\pipe\\assent-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}`
      : join(folder, 'assent.sock');
  return { path: folder, database: join(folder, 'assent.db'), socket };
}
