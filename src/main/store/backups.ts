import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { explained, explainingFaults } from './storage-faults.ts';

/** `replaced` is what a restore found in place, and may be damaged. `rescued` is a database that was deleted in use. */
type Occasion = 'backup' | `format-${number}` | 'replaced' | 'rescued';

const backupsBeside = (database: string) => join(dirname(database), 'backups');

/** A new name in the folder of backups. The names sort by time. */
export function backupPath(database: string, occasion: Occasion): string {
  mkdirSync(backupsBeside(database), { recursive: true, mode: 0o700 });
  return join(backupsBeside(database), `${new Date().toISOString().replace(/[-:.]/g, '')}-${occasion}.db`);
}

/** Oldest first. */
export function listBackups(database: string): string[] {
  const folder = backupsBeside(database);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.db')) : [];
  return names.sort().map((name) => join(folder, name));
}

export const latestBackup = (database: string) =>
  listBackups(database).findLast((path) => !path.endsWith('-replaced.db'));

/** A private database file that gets its name only once it is whole and on the disk. */
class PartialFile {
  readonly path: string;
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
    this.path = `${name}.part`;
    this.discard();
    closeSync(openSync(this.path, 'wx', 0o600));
  }

  finish() {
    const descriptor = openSync(this.path, 'r+');
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(this.path, this.#name);
  }

  discard() {
    for (const suffix of ['', '-wal', '-shm', '-journal']) rmSync(this.path + suffix, { force: true });
  }
}

export function writeWhole(name: string, write: (path: string) => void) {
  const partial = new PartialFile(name);
  try {
    write(partial.path);
    partial.finish();
  } finally {
    partial.discard();
  }
}

/** Merges the write-ahead log, so that the database is a single file. */
export function makeStandalone(file: string) {
  const db = new Database(file);
  try {
    db.pragma('journal_mode = DELETE');
  } finally {
    db.close();
  }
}

/** Copies a few pages at a time, so that the gate goes on deciding. Commits made meanwhile are included. */
export async function backUp(db: Database.Database, file: string, runningBackups = new Set<string>()) {
  if (existsSync(file) || runningBackups.has(file))
    throw new AssentError('conflict', msg('error.system.fileExists', { file }));
  if (!existsSync(dirname(file)))
    throw new AssentError('invalid_request', msg('error.system.noFolder', { folder: dirname(file) }));
  const partial = explainingFaults(file, () => new PartialFile(file));
  runningBackups.add(file);
  try {
    await db.backup(partial.path);
    makeStandalone(partial.path);
    partial.finish();
  } catch (error) {
    throw explained(error, file);
  } finally {
    runningBackups.delete(file);
    partial.discard();
  }
}
