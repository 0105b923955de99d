import { renameSync, rmSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { msg, type Message } from '../../shared/messages/index.ts';
import { quoteWord } from '../../shared/quoting.ts';
import { backUp, backupPath } from './backups.ts';
import type { FileGuard, Loss } from './file-guard.ts';

/** SQLite would apply this write-ahead log to whatever database it next finds at the path. */
function removeOwnWal(db: Database.Database, guard: FileGuard) {
  if (guard.ownsWal) for (const suffix of ['-wal', '-shm']) rmSync(db.name + suffix, { force: true });
}

/** Saves what the open connection still holds. Returns what the person should do next. */
export async function rescue(db: Database.Database, guard: FileGuard, loss: Loss): Promise<Message> {
  if (loss === 'overwritten') {
    // Left in place, the new contents would be mixed with the old write-ahead log when the connection closes.
    const kept = backupPath(db.name, 'replaced');
    renameSync(db.name, kept);
    removeOwnWal(db, guard);
    return msg('error.system.notRescuable', { kept });
  }
  // Writes the latest commits into the open file, which may only have been moved.
  db.pragma('wal_checkpoint(TRUNCATE)');
  if (loss === 'walGone') return msg('error.system.startAgain');
  removeOwnWal(db, guard);
  const copy = backupPath(db.name, 'rescued');
  await backUp(db, copy);
  return msg('error.system.rescued', { copy: quoteWord(copy) });
}
