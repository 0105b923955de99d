// The machine's side of connecting: the hook, its key and the client's settings. It needs no gate.
import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ClientId } from '../../../shared/clients.ts';
import { AssentError } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { writeWrapper } from '../../sandbox/wrapper.ts';
import { CLIENT_IDS, clientById, usualConfigFolder } from '../registry.ts';
import type { SettingsEdit } from '../client.ts';
import { findCurl, hookLaunch, writeHookScript } from './hook-script.ts';
import { findProgram, type Host } from './host.ts';
import {
  readConnection,
  removeOwnFiles,
  writeConnection,
  writeKey,
  inEachFolder,
  type Connection,
  type Placement,
} from './record.ts';
import { readSettingsFile, writeSettingsFile } from './settings-file.ts';

export interface Credential {
  agentId: string;
  keyId: string;
  key: string;
}

export interface InstallOptions extends Pick<Connection, 'client' | 'target' | 'program'> {
  configFolder?: string;
  trustHook?: boolean;
}

/** The entry in `made` that says that connecting created the file. */
const THE_FILE = '/';

function assertHookCanRun(host: Host) {
  if (process.platform === 'win32') throw new AssentError('unavailable', msg('error.client.needsSh'));
  if (!findCurl(host)) throw new AssentError('unavailable', msg('error.client.needsCurl'));
}

function offerWrapper({ dataFolder, appRoot }: Host) {
  try {
    writeWrapper(dataFolder, appRoot);
  } catch {
    // A system without bash gets no wrapper, and its commands are judged as without a sandbox.
  }
}

const editsByFile = (edits: SettingsEdit[]) => [...Map.groupBy(edits, ({ file }) => file)];

/** Reads every file first, and returns the function that writes them. */
function planRemoval(client: ClientId, { configFolder, made }: Placement) {
  const { edits, ownFolder } = clientById(client);
  const plans = editsByFile(edits)
    .filter(([name]) => !ownFolder || !name.startsWith(`${ownFolder}/`))
    .map(([name, ofFile]) => {
      const file = join(configFolder, name);
      return readSettingsFile(file, (before) => ({
        file,
        isOwn: made[name]?.includes(THE_FILE),
        before,
        text: ofFile.reduceRight((text, edit) => edit.remove(text, made[name] ?? []), before),
      }));
    });
  return () => {
    for (const { file, isOwn, before, text } of plans) {
      if (text === before) continue;
      if (text === '' && isOwn && !lstatSync(file).isSymbolicLink()) rmSync(file);
      else writeSettingsFile(file, text);
    }
    if (ownFolder) rmSync(join(configFolder, ownFolder), { recursive: true, force: true });
  };
}

/** What each of the client's files will hold once it is connected. Nothing is written. */
function planInstall(host: Host, client: ClientId, configFolder: string) {
  const launch = hookLaunch(host, client);
  return editsByFile(clientById(client).edits).map(([name, ofFile]) =>
    readSettingsFile(join(configFolder, name), (before) => {
      let text = before;
      const made = existsSync(join(configFolder, name)) ? [] : [THE_FILE];
      for (const edit of ofFile) {
        const added = edit.add(text, launch);
        text = added.text;
        made.push(...added.made);
      }
      const isIgnored = ofFile.some((edit) => edit.problems(text, launch).length > 0);
      return { name, text, made, isChanged: text !== before, isIgnored };
    }),
  );
}

/** `credential` is called only once every file is known to be readable, so no key is issued for a broken one. */
export async function installHook(
  host: Host,
  options: InstallOptions,
  credential: () => Credential | Promise<Credential>,
) {
  assertHookCanRun(host);
  const { client: id, target } = options;
  const client = clientById(id);
  const earlier = readConnection(host, id);
  const configFolder = options.configFolder ?? earlier?.configFolder ?? usualConfigFolder(client, host);
  const placed = earlier ? inEachFolder(earlier) : [];
  const kept = placed.find((each) => each.configFolder === configFolder);
  if ('socket' in target) offerWrapper(host);
  const edits = planInstall(host, id, configFolder);

  const isChanged = edits.some((edit) => edit.isChanged);
  const { key, ...identity } = await credential();
  const connection: Connection = {
    ...identity,
    client: id,
    target,
    configFolder,
    program: options.program ?? findProgram(host, client.program) ?? earlier?.program,
    made: Object.fromEntries(
      edits.map(({ name, made }) => [name, [...new Set([...(kept?.made[name] ?? []), ...made])]]),
    ),
    trusted: isChanged ? undefined : kept?.trusted,
    others: placed
      .filter((each) => each !== kept)
      .map((each) => ({ configFolder: each.configFolder, made: each.made, trusted: each.trusted })),
  };
  writeKey(host, id, key);
  writeHookScript(host, connection);
  writeConnection(host, connection);
  for (const { name, text } of edits) writeSettingsFile(join(configFolder, name), text);

  // The entry was just written, so any recorded trust belongs to an older one.
  if (isChanged && client.trust?.problems(connection).length === 0) {
    connection.trusted = [];
    writeConnection(host, connection);
  }
  const isLoaded = edits.every(({ isIgnored }) => !isIgnored);
  if (options.trustHook && isLoaded && client.trust?.problems(connection, true).length)
    writeConnection(host, { ...connection, trusted: await client.trust.grant(host, connection) });
}

/** Returns what was connected. Entries whose record is lost are taken out as well. */
export async function uninstallHook(host: Host, id: ClientId, namedFolder?: string): Promise<Connection | undefined> {
  const client = clientById(id);
  const connection = readConnection(host, id);
  const configFolder = namedFolder ?? connection?.configFolder ?? usualConfigFolder(client, host);
  const placed = connection ? inEachFolder(connection) : [];
  const unrecorded = placed.some((each) => each.configFolder === configFolder) ? [] : [{ configFolder, made: {} }];
  const removals = [...placed, ...unrecorded].map((placement) => planRemoval(id, placement));
  for (const each of placed) await client.trust?.withdraw(host, each);
  for (const remove of removals) remove();
  removeOwnFiles(host, id);
  return connection;
}

/** Makes the edits that a connection from an earlier version lacks. Returns the settings folders that it changed. */
function upgradeSettings(host: Host, connection: Connection): string[] {
  const { edits } = clientById(connection.client);
  const launch = hookLaunch(host, connection.client);
  const changed = new Set<string>();
  for (const { configFolder, made } of [connection, ...connection.others]) {
    for (const edit of edits) {
      const file = join(configFolder, edit.file);
      const added =
        edit.upgrade &&
        readSettingsFile(file, (text) => {
          const upgraded = edit.upgrade?.(text, launch);
          return upgraded?.text === text ? undefined : upgraded;
        });
      if (!added) continue;
      made[edit.file] = [...(made[edit.file] ?? []), ...added.made];
      writeConnection(host, connection);
      writeSettingsFile(file, added.text);
      changed.add(configFolder);
    }
  }
  return [...changed];
}

/** Where the person had Assent record its hook as trusted, records the same for the commands that only report. */
async function trustReports(host: Host, id: ClientId, configFolder: string) {
  const { trust } = clientById(id);
  const before = readConnection(host, id);
  const placed = before && inEachFolder(before).find((each) => each.configFolder === configFolder);
  if (!trust || !placed?.trusted?.length || trust.problems(placed).length > 0) return;
  const { endCommand, progressCommand } = hookLaunch(host, id);
  await trust.grant(host, placed, (command) => command === endCommand || command === progressCommand);
}

/** Brings the installed scripts and settings up to this version of Assent. Only recording trust is left to the promise. */
export async function refreshHookScripts(host: Host) {
  const connections = CLIENT_IDS.flatMap((id) => readConnection(host, id) ?? []);
  const local = connections.filter(({ target }) => 'socket' in target);
  if (local.length > 0) offerWrapper(host);
  for (const connection of connections) writeHookScript(host, connection);
  const upgraded = local.flatMap((each) => upgradeSettings(host, each).map((folder) => [each.client, folder] as const));
  for (const [id, configFolder] of upgraded) await trustReports(host, id, configFolder);
}
