import { msg, type Message } from '../../shared/messages/index.ts';
import type { StorageStatus } from '../../shared/status.ts';
import type { Store } from './database.ts';
import { readSettings } from './settings.ts';

const GB = 1e9;

/** Leaves out free pages, so that the figure falls once a retention has removed entries. */
function usedBytes({ db }: Store): number {
  const read = (name: string) => db.pragma(name, { simple: true }) as number;
  return (read('page_count') - read('freelist_count')) * read('page_size');
}

/** A person who has set a retention has already chosen how large the log gets. */
export function sizeWarning(bytes: number, retentionDays: number | null): Message | undefined {
  if (bytes < GB || retentionDays !== null) return undefined;
  return msg('error.system.largeLog', { size: (bytes / GB).toFixed(1) });
}

export function storageStatus(store: Store): StorageStatus {
  const fault = store.currentFault();
  if (fault) return { fault };
  const bytes = usedBytes(store);
  return { bytes, sizeWarning: sizeWarning(bytes, readSettings(store).retentionDays) };
}
