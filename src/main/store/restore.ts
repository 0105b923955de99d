import { chmodSync, copyFileSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { backupPath, makeStandalone, writeWhole } from './backups.ts';
import { flawOf } from './inspect.ts';

/** A database that was copied while in use has its latest commits in the `-wal` file. */
const PARTS = ['', '-wal'];

const partsOf = (file: string) => PARTS.filter((suffix) => existsSync(file + suffix));

function setAside(database: string): string | undefined {
  rmSync(`${database}-shm`, { force: true });
  const parts = partsOf(database);
  if (parts.length === 0) return undefined;
  const kept = backupPath(database, 'replaced');
  for (const suffix of parts) renameSync(database + suffix, kept + suffix);
  return kept + parts[0];
}

/** Puts a checked copy of `file` in the database's place, and returns where the old one went. Lock the folder first. */
export function restore(file: string, database: string): string | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw invalid(msg('error.system.noFile', { file }));
  let kept: string | undefined;
  writeWhole(database, (copy) => {
    for (const suffix of partsOf(file)) {
      copyFileSync(file + suffix, copy + suffix);
      chmodSync(copy + suffix, 0o600);
    }
    const flaw = flawOf(copy, 'whole');
    if (flaw) {
      const wayOut = flaw.isNewer ? msg('error.system.upgradeToRestore') : msg('error.system.chooseBackup');
      throw invalid(msg('error.system.backupFlaw', { file, what: flaw.what, wayOut }));
    }
    makeStandalone(copy);
    kept = setAside(database);
  });
  return kept;
}
