import { API } from '../../../shared/api/index.ts';
import { english } from '../../../shared/messages/index.ts';
import { newRulesOf, type ClientPermissions } from '../../../shared/rule-import.ts';
import { board } from '../../board.ts';
import { EXIT, oneLine } from '../../output.ts';
import { printPlan } from '../rules/files.ts';
import { agrees } from './this-machine.ts';

export interface ImportOffer {
  importPermissions?: boolean;
  yes?: boolean;
  json?: boolean;
}

/** Imports exactly the rules that were shown, even if the files have changed since. */
export async function offerImport(name: string, { plan, fault }: ClientPermissions, options: ImportOffer) {
  const { importPermissions, yes, json } = options;
  if (fault) console.error(oneLine(english(fault)));
  if (fault && importPermissions) process.exitCode = EXIT.failed;
  const rules = plan ? newRulesOf(plan) : [];
  if (!plan || rules.length === 0 || (json && !importPermissions)) return;

  if (!importPermissions) {
    if (yes || !process.stdin.isTTY)
      return console.log(`${name} has permissions of its own. To import them, connect with --import-permissions.`);
    printPlan(plan, true);
    if (!(await agrees(`Import these permissions from ${name}?`))) return;
  }
  await board(API.rules.import, { body: { text: JSON.stringify({ rules }) } });
  if (json) return;
  if (importPermissions) printPlan(plan);
  else console.log('Imported.');
}
