// Installs the hook, its key and the client's settings on this machine. It needs no running gate.
import { existsSync, lstatSync, rmdirSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { ClientId } from '../../../shared/clients.ts';
import { AssentError, localizedOf } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { wrapperPath, writeWrapper } from '../../sandbox/wrapper.ts';
import { CLIENT_IDS, clientById, usualConfigFolder } from '../registry.ts';
import type { HookLaunch, SettingsEdit } from '../client.ts';
import { fileOf } from './edits.ts';
import { hookLaunch, lacksCurl, launchDigest, launchIn, writeHookScript } from './hook-script.ts';
import { findProgram, isWindows, type Host } from './host.ts';
import {
  readConnection,
  removeOwnFiles,
  writeConnection,
  writeKey,
  inEachFolder,
  type Connection,
  type Placement,
} from './record.ts';
import { SettingsFileError, isReadOnly, readSettingsFile, writeSettingsFile } from './settings-file.ts';

export interface Credential {
  agentId: string;
  keyId: string;
  key: string;
}

export interface InstallOptions extends Pick<Connection, 'client' | 'target' | 'program'> {
  configFolder?: string;
  trustHook?: boolean;
  synced?: boolean;
}

/** The entry in `made` that says that connecting created the file. */
const THE_FILE = '/';
/** The same for the folder that holds the file. The folder above that is `../..`, and so on. */
const ITS_FOLDER = '..';

/** The entries in `made` for what writing a file will create, beneath the settings folder. */
function createdWith(file: string, configFolder: string): string[] {
  if (existsSync(file)) return [];
  const created = [THE_FILE];
  for (let up = ITS_FOLDER; ; up += `/${ITS_FOLDER}`) {
    const folder = join(file, up);
    if (existsSync(folder) || !folder.startsWith(join(configFolder, sep))) return created;
    created.push(up);
  }
}

function removeCreatedFolders(file: string, made: string[] = []) {
  for (const up of made.filter((entry) => entry.startsWith(ITS_FOLDER)).sort()) {
    try {
      rmdirSync(join(file, up));
    } catch {
      // It is gone already, or now holds the person's own files.
    }
  }
}

function assertHookCanRun(host: Host) {
  if (lacksCurl(host)) throw new AssentError('unavailable', msg('error.client.needsCurl'));
}

function offerWrapper(host: Host) {
  if (isWindows(host)) return;
  try {
    writeWrapper(host.dataFolder, host.appRoot);
  } catch {
    // A system without bash gets no wrapper, and its commands are judged as without a sandbox.
  }
}

/** Plans each of a client's files. An optional one is left out if it cannot be read or changed. */
function planFiles<Plan extends { text: string }>(
  host: Host,
  edits: SettingsEdit[],
  configFolder: string,
  plan: (before: string, ofFile: SettingsEdit[], name: string) => Plan,
) {
  return [...Map.groupBy(edits, ({ file }) => file)].flatMap(([name, ofFile]) => {
    const [first] = ofFile as [SettingsEdit];
    const file = fileOf(first, host, configFolder);
    try {
      const planned = readSettingsFile(file, (before) => ({ before, ...plan(before, ofFile, name) }));
      const isChanged = planned.text !== planned.before;
      const isRefused = isChanged && isReadOnly(file);
      return isRefused && first.isOptional ? [] : [{ ...planned, name, file, ofFile, isChanged, isRefused }];
    } catch (error) {
      if (first.isOptional) return [];
      throw error;
    }
  });
}

/** Reads every file first, and returns the function that writes them. */
function planRemoval(host: Host, client: ClientId, { configFolder, made }: Placement) {
  const { edits, ownFolder } = clientById(client);
  const shared = edits.filter(({ file }) => !ownFolder || !file.startsWith(`${ownFolder}/`));
  const plans = planFiles(host, shared, configFolder, (before, ofFile, name) => ({
    text: ofFile.reduceRight((text, edit) => edit.remove(text, made[name] ?? []), before),
  }));
  const refused = plans.find(({ isRefused }) => isRefused);
  if (refused) throw new AssentError('conflict', msg('error.client.removeByHand', { file: refused.file }));
  return () => {
    for (const { name, file, text } of plans.filter(({ isChanged }) => isChanged)) {
      if (text === '' && made[name]?.includes(THE_FILE) && !lstatSync(file).isSymbolicLink()) rmSync(file);
      else writeSettingsFile(file, text);
    }
    if (ownFolder) rmSync(join(configFolder, ownFolder), { recursive: true, force: true });
    for (const edit of edits) removeCreatedFolders(fileOf(edit, host, configFolder), made[edit.file]);
  };
}

/** What each of the client's files will hold once it is connected. Nothing is written. */
function planInstall(client: ClientId, configFolder: string, launch: HookLaunch) {
  const withEdits = (before: string, ofFile: SettingsEdit[]) =>
    ofFile.reduce(
      ({ text, made }, edit) => {
        const added = edit.add(text, launch);
        return { text: added.text, made: [...made, ...added.made] };
      },
      { text: before, made: [] as string[] },
    );
  return planFiles(launch.host, clientById(client).edits, configFolder, withEdits).map((plan) => {
    const { file, ofFile, text, made, isRefused } = plan;
    if (isRefused) {
      const entry = withEdits('', ofFile).text.trim();
      throw new AssentError('conflict', msg('error.client.addByHand', { file, entry }));
    }
    const isIgnored = ofFile.some((edit) => edit.problems(text, launch).length > 0);
    return { ...plan, made: [...createdWith(file, configFolder), ...made], isIgnored };
  });
}

/** Whether the client runs an earlier version's hook now, and would skip the new one until that is trusted. */
function wouldLoseTrust(host: Host, kept: Connection, plans: ReturnType<typeof planInstall>): boolean {
  const { trust } = clientById(kept.client);
  const launch = launchIn(host, kept.client, kept.configFolder);
  const problems = plans.flatMap(({ ofFile, before }) =>
    ofFile.flatMap((edit) => (edit.holdsHooks ? edit.problems(before, launch) : [])),
  );
  return (
    kept.trustedFor !== launchDigest(host, kept.client) &&
    problems.length > 0 &&
    problems.every(({ kind }) => kind === 'out_of_date') &&
    trust?.problems(kept).length === 0
  );
}

/** `credential` is called only once every file is known to be writable, so a failure leaves nothing behind. */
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
  const launch = () => launchIn(host, id, configFolder, options.synced);
  // The first plan only finds a bad file before the wrapper is written.
  planInstall(id, configFolder, { ...launch(), ...('socket' in target && { wrapper: wrapperPath(host.dataFolder) }) });
  if ('socket' in target) offerWrapper(host);
  const edits = planInstall(id, configFolder, launch());
  const working = kept && wouldLoseTrust(host, kept, edits) ? kept : undefined;
  if (working && !options.trustHook) throw new AssentError('conflict', msg('error.client.updateNeedsTrust'));

  const trustedFor = launchDigest(host, id);
  // Another home may have written the new entries into a synced file.
  const isChanged = edits.some((edit) => edit.isChanged) || (kept !== undefined && kept.trustedFor !== trustedFor);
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
    trustedFor,
    others: placed
      .filter((each) => each !== kept)
      .map((each) => ({
        configFolder: each.configFolder,
        made: each.made,
        trusted: each.trusted,
        trustedFor: each.trustedFor,
      })),
  };
  writeKey(host, id, key);
  writeHookScript(host, connection);
  writeConnection(host, connection);
  for (const { file, text } of edits.filter((edit) => edit.isChanged)) writeSettingsFile(file, text);

  // The entry was just written, so any recorded trust belongs to an older one.
  if (isChanged && client.trust?.problems(connection).length === 0) {
    connection.trusted = [];
    writeConnection(host, connection);
  }
  const isLoaded = edits.every(({ isIgnored }) => !isIgnored);
  if (!options.trustHook || !isLoaded || !client.trust?.problems(connection, true).length) return;
  try {
    writeConnection(host, { ...connection, trusted: await client.trust.grant(host, connection) });
  } catch (error) {
    if (!working) throw error;
    for (const { file, before, ofFile } of edits)
      if (ofFile.some(({ holdsHooks }) => holdsHooks)) writeSettingsFile(file, before);
    writeConnection(host, { ...connection, trusted: working.trusted, trustedFor: working.trustedFor });
    throw new AssentError(
      'unavailable',
      msg('error.client.updateUndone', { cause: localizedOf((error as Error).cause) }),
    );
  }
}

/** Returns what was connected. Entries whose record is lost are taken out as well. */
export async function uninstallHook(host: Host, id: ClientId, namedFolder?: string): Promise<Connection | undefined> {
  const client = clientById(id);
  const connection = readConnection(host, id);
  const configFolder = namedFolder ?? connection?.configFolder ?? usualConfigFolder(client, host);
  const placed = connection ? inEachFolder(connection) : [];
  const unrecorded = placed.some((each) => each.configFolder === configFolder) ? [] : [{ configFolder, made: {} }];
  const removals = [...placed, ...unrecorded].map((placement) => planRemoval(host, id, placement));
  for (const each of placed) await client.trust?.withdraw(host, each);
  for (const remove of removals) remove();
  removeOwnFiles(host, id);
  return connection;
}

/** Makes the edits that a connection from an earlier version lacks. Returns the settings folders that it changed. */
function upgradeSettings(host: Host, connection: Connection): string[] {
  const { edits } = clientById(connection.client);
  const changed = new Set<string>();
  for (const { configFolder, made } of [connection, ...connection.others]) {
    if (!existsSync(configFolder)) continue;
    const launch = launchIn(host, connection.client, configFolder);
    for (const edit of edits) {
      const file = fileOf(edit, host, configFolder);
      const added =
        edit.upgrade &&
        readSettingsFile(file, (text) => {
          const upgraded = edit.upgrade?.(text, launch);
          return upgraded?.text === text ? undefined : upgraded;
        });
      if (!added) continue;
      made[edit.file] = [...(made[edit.file] ?? []), ...createdWith(file, configFolder), ...added.made];
      writeConnection(host, connection);
      writeSettingsFile(file, added.text);
      changed.add(configFolder);
    }
  }
  return [...changed];
}

/** If the person let Assent mark its main hook as trusted, marks the hooks that only report as trusted too. */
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
  const upgraded = local.flatMap((each) => {
    try {
      return upgradeSettings(host, each).map((folder) => [each.client, folder] as const);
    } catch (error) {
      // The client's status shows the file as out of date or unreadable, and the other clients are still upgraded.
      if (error instanceof SettingsFileError) return [];
      throw error;
    }
  });
  for (const [id, configFolder] of upgraded) await trustReports(host, id, configFolder);
}
