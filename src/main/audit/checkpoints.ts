import { checkpoint } from '../store/checkpoint.ts';
import type { Store } from '../store/database.ts';
import type { AuditReader } from './reader.ts';

export const ENTRIES_A_CHECKPOINT = 500;
const LONG_LOG_PAGES = 8000;
/** SQLite steps in by itself here, should the reader's thread fail or fall behind. */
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
    // The log starts over only once all of it is copied, which never happens there while entries keep coming.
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
