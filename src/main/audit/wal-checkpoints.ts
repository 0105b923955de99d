import { checkpoint } from '../store/wal-checkpoint.ts';
import type { Store } from '../store/database.ts';
import type { AuditReader } from './reader.ts';

export const ENTRIES_A_CHECKPOINT = 500;
const LONG_LOG_PAGES = 8000;
/** SQLite checkpoints by itself at this size, in case the reader's thread fails or falls behind. */
const LAST_RESORT_PAGES = 25_000;

/**
 * A checkpoint waits for the disk, and every decision would wait with it, so the reader's thread makes them.
 * Returns the function to call after each entry.
 */
export function checkpointInBackground(store: Store, reader: AuditReader): () => void {
  store.db.pragma(`wal_autocheckpoint = ${LAST_RESORT_PAGES}`);
  let entries = 0;
  let isRunning = false;

  async function run() {
    const pages = await reader.run('checkpoint');
    // The write-ahead log resets only once fully copied, and only the writing thread can catch up with new entries.
    if (pages > LONG_LOG_PAGES && store.db.open) checkpoint(store.db);
  }

  return () => {
    if (++entries < ENTRIES_A_CHECKPOINT || isRunning) return;
    [entries, isRunning] = [0, true];
    void run()
      .catch(console.error)
      .finally(() => (isRunning = false));
  };
}
