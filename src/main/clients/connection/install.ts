// The machine's side of connecting: the hook, its key and the client's settings. It needs no gate.
import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ClientId } from '../../../shared/clients.ts';
import { AssentError } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { CLIENTS, usualConfigFolder } from './catalog.ts';
import { withHooks, withoutHooks } from './hook-entries.ts';
import { CLIENT_SECONDS, findCurl, hookCommand, writeHookScript } from './hook-script.ts';
import { findProgram, type Host } from './host.ts';
import { BLEMISHES } from './json-text.ts';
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

/** Among what connecting made, the file itself. */
const THE_FILE = '/';

export const handlerFor = (host: Host, client: ClientId) =>
  CLIENTS[client].handler(hookCommand(host, client), CLIENT_SECONDS);

function assertHookCanRun(host: Host) {
  if (process.platform === 'win32') throw new AssentError('unavailable', msg('error.client.needsSh'));
  if (!findCurl(host)) throw new AssentError('unavailable', msg('error.client.needsCurl'));
}

/** Reads every file first, and returns the function that writes them. */
function planRemoval(client: ClientId, { configFolder, made }: Placement) {
  const { hookFiles, events, ownFolder } = CLIENTS[client];
  const edits = hookFiles
    .filter((name) => !ownFolder || !name.startsWith(ownFolder.path))
    .map((name) => {
      const file = join(configFolder, name);
      return readSettingsFile(file, (before) => ({
        file,
        isOwn: made[name]?.includes(THE_FILE),
        before,
        text: withoutHooks(before, events, made[name] ?? []),
      }));
    });
  return () => {
    for (const { file, isOwn, before, text } of edits) {
      if (text === before) continue;
      if (text === '' && isOwn && !lstatSync(file).isSymbolicLink()) rmSync(file);
      else writeSettingsFile(file, text);
    }
    if (ownFolder) rmSync(join(configFolder, ownFolder.path), { recursive: true, force: true });
  };
}

/** `credential` is called only once every file is known to be readable, so a broken one costs no key. */
export async function installHook(
  host: Host,
  options: InstallOptions,
  credential: () => Credential | Promise<Credential>,
) {
  assertHookCanRun(host);
  const { client: id, target } = options;
  const client = CLIENTS[id];
  const earlier = readConnection(host, id);
  const configFolder = options.configFolder ?? earlier?.configFolder ?? usualConfigFolder(client, host);
  const placed = earlier ? inEachFolder(earlier) : [];
  const kept = placed.find((each) => each.configFolder === configFolder);
  const edits = client.hookFiles.map((name) =>
    readSettingsFile(join(configFolder, name), (before) => {
      const { text, made } = withHooks(before, client.events, handlerFor(host, id));
      const madeFile = existsSync(join(configFolder, name)) ? [] : [THE_FILE];
      return { name, text, isChanged: text !== before, made: [...madeFile, ...made] };
    }),
  );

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
  for (const [name, value] of Object.entries(client.ownFolder?.files ?? {}))
    writeSettingsFile(join(configFolder, name), `${JSON.stringify(value, null, 2)}\n`);
  for (const { name, text } of edits) writeSettingsFile(join(configFolder, name), text);

  // Trust that is already on record for an entry that was only just written was given to an older one.
  if (isChanged && client.trust?.problems(connection).length === 0) {
    connection.trusted = [];
    writeConnection(host, connection);
  }
  const isLoaded = edits.every(({ text }) => !client.ignoresFileThat.some((kind) => BLEMISHES[kind](text)));
  if (options.trustHook && isLoaded && client.trust?.problems(connection).length)
    writeConnection(host, { ...connection, trusted: await client.trust.grant(host, connection) });
}

/** Returns what was connected. Entries whose record is lost are taken out as well. */
export async function uninstallHook(host: Host, id: ClientId, namedFolder?: string): Promise<Connection | undefined> {
  const client = CLIENTS[id];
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

/** Brings the installed scripts up to this version of Assent. */
export function refreshHookScripts(host: Host) {
  for (const id of ClientId.options) {
    const connection = readConnection(host, id);
    if (connection) writeHookScript(host, connection);
  }
}
