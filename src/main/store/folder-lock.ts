import { chmodSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { DataFolder } from './data-folder.ts';
import { explainingFaults, isDamage } from './storage-faults.ts';

function claim(path: string, lockFile: string): () => void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  chmodSync(realpathSync(path), 0o700);
  const lock = new Database(lockFile, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (cause) {
    lock.close();
    if (isDamage(cause)) throw new AssentError('unavailable', msg('error.system.lockDamaged', { file: lockFile }));
    if (!(cause instanceof Database.SqliteError && cause.code === 'SQLITE_BUSY')) throw cause;
    throw new AssentError('conflict', msg('error.system.alreadyRunning', { folder: path }), { cause });
  }
  return () => lock.close();
}

/**
 * Makes the folder, private, and holds it for this process; returns the function that lets it go.
 * SQLite's file lock is used because the system releases it however the process ends.
 */
export function claimDataFolder({ path }: DataFolder): () => void {
  const lockFile = join(path, 'assent.lock');
  return explainingFaults(lockFile, () => claim(path, lockFile));
}
