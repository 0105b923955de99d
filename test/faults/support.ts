import { hash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { CLI_BUILT, runCli, scratchEnvironment, spawnServe } from '../support/cli.ts';
import { startGate } from '../support/gate.ts';

export const serveBuilt = (t, options) => spawnServe(t, { cli: CLI_BUILT, ...options });

export const assent = (folder, args, extra) =>
  runCli(args, { cli: CLI_BUILT, env: scratchEnvironment({ ASSENT_HOME: folder, ...extra }) });

export function withDatabase(file, work) {
  const db = new Database(file);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

export const digestOf = (file) => hash('sha256', readFileSync(file));

export const backupsIn = (folder) => readdirSync(join(folder, 'backups')).map((name) => join(folder, 'backups', name));

export const prefixesIn = async ({ board }) =>
  (await board('GET', '/api/permissions/list')).rules.map(({ resourcePrefix }) => resourcePrefix);

/** The data folder of a gate that saved a deny and quit. */
export async function usedFolder(t) {
  const { gate, folder, boardKey, addRule } = await startGate(t);
  await addRule('CommandLine', 'terraform destroy', 'Denied');
  await gate.close();
  return { folder, boardKey, database: gate.folder.database };
}

export async function exportedLog({ url, boardKey }, format) {
  const headers = { authorization: `Bearer ${boardKey}` };
  return (await fetch(`${url}/api/audit/export?kind=all&format=${format}`, { headers })).text();
}
