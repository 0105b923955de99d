import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { AssentError } from '../../shared/errors.ts';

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

/**
 * Makes the folder, private, and holds it for this process; returns the function that lets it go.
 * SQLite's file lock is used because the system releases it however the process ends.
 */
export function claimDataFolder({ path }: DataFolder): () => void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  chmodSync(realpathSync(path), 0o700);
  const lock = new Database(join(path, 'assent.lock'), { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (cause) {
    lock.close();
    if (!(cause instanceof Database.SqliteError && cause.code === 'SQLITE_BUSY')) throw cause;
    throw new AssentError('conflict', `Assent is already running on ${path}. Quit it first.`, { cause });
  }
  return () => lock.close();
}
