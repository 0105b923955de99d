import { msg, explained } from '../../shared/messages/index.ts';
import { appendEntry } from '../audit/log.ts';
import { ensureFounded } from '../store/companies.ts';
import { dataFolder } from '../store/data-folder.ts';
import { openStore } from '../store/database.ts';
import { claimDataFolder } from '../store/folder-lock.ts';
import { restore } from '../store/restore.ts';
import { explainingFaults } from '../store/storage-faults.ts';

/** A restore also rolls the log back, so an entry explains the gap. */
function recordRestore(database: string, details: { file: string; kept?: string }) {
  const store = openStore(database);
  try {
    appendEntry(store, ensureFounded(store).companyId, {
      kind: 'change',
      callerId: 'assent',
      callerName: 'Assent',
      result: 'Allowed',
      resource: 'assent restore',
      ...explained(msg('change.restoreBackup')),
      details: JSON.stringify(details),
      sensitive: false,
    });
  } finally {
    store.close();
  }
}

/** Refuses while a gate runs. Returns where the database that it replaced is kept. */
export function restoreBackup(file: string, folder = dataFolder()): string | undefined {
  const lock = claimDataFolder(folder);
  try {
    const kept = explainingFaults(folder.database, () => restore(file, folder.database));
    recordRestore(folder.database, { file, kept });
    return kept;
  } finally {
    lock.release();
  }
}
