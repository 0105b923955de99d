import { resolve } from 'node:path';
import type { Command } from 'commander';
import { API } from '../../shared/api/index.ts';
import { english } from '../../shared/messages/index.ts';
import { board } from '../board.ts';

/** Checks the copy now, since a backup copies corrupt pages without noticing. */
async function checkCopy(file: string) {
  const { flawOf } = await import('../../main/store/inspect.ts');
  const flaw = flawOf(file, 'whole');
  if (flaw) throw new Error(`${file} was written, but it ${english(flaw.what)}. Keep your older backups.`);
}

export function addBackupCommand(program: Command) {
  program
    .command('backup')
    .description('Save the rules, keys and audit log in one file')
    .argument('[file]', 'a new file; left out, one under "backups" in the data folder')
    .action(async (named?: string) => {
      const { file } = await board(API.instance.backUp, { body: { file: named && resolve(named) } });
      if (!process.env.ASSENT_URL) await checkCopy(file);
      console.log(`Saved ${file}`);
    });
}

export function addRestoreCommand(program: Command) {
  program
    .command('restore')
    .description('Go back to a backup, keeping what it replaces; quit Assent first')
    .argument('<file>', 'a file that "assent backup" wrote')
    .action(async (named: string) => {
      if (process.env.ASSENT_URL) throw new Error("Restore on the gate's own machine, without ASSENT_URL.");
      const { restoreBackup } = await import('../../main/startup/restore-backup.ts');
      const kept = restoreBackup(resolve(named));
      console.log(`Restored ${resolve(named)}`);
      if (kept) console.log(`What it replaced is kept as ${kept}`);
      console.log('Keys are as they were then: revoke again any that you have revoked since.');
      console.log('Start Assent, then run "assent doctor" to check the connected agents.');
    });
}
