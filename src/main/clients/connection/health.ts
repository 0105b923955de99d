import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ClientId, ClientStatus, Problem } from '../../../shared/clients.ts';
import { english } from '../../../shared/messages/index.ts';
import { CLIENTS, usualConfigFolder } from './catalog.ts';
import type { OffSwitch } from './definition.ts';
import { entryState } from './hook-entries.ts';
import { findCurl, isScriptCurrent } from './hook-script.ts';
import { findProgram, type Host } from './host.ts';
import { handlerFor } from './install.ts';
import { BLEMISHES } from './json-text.ts';
import { inEachFolder, ownFile, readConnection, readKey, type Connection } from './record.ts';
import { SettingsFileError, readSettingsFile } from './settings-file.ts';

const repairable = (kind: Problem['kind'], file?: string): Problem => ({ kind, file, repairable: true });

/** An earlier folder that has since been deleted is no fault. */
export const inUse = (connection: Connection) =>
  inEachFolder(connection).filter((each) => each === connection || existsSync(each.configFolder));

function orUnreadable<Found>(look: () => Found[]): (Found | Problem)[] {
  try {
    return look();
  } catch (error) {
    if (!(error instanceof SettingsFileError)) throw error;
    return [
      {
        kind: 'unreadable',
        file: error.file,
        detail: english(error.detail),
        detailMessage: error.detail,
        repairable: false,
      },
    ];
  }
}

function entryProblems(host: Host, { client: id, configFolder }: Connection): Problem[] {
  const client = CLIENTS[id];
  const inHookFile = (file: string) =>
    readSettingsFile(file, (text) => {
      const states = client.events.map((event) => entryState(text, event, handlerFor(host, id)));
      const blemishes = client.ignoresFileThat.filter((kind) => BLEMISHES[kind](text));
      return [
        ...states.flatMap((state) => (state === 'current' ? [] : repairable(state, file))),
        ...blemishes.map((kind): Problem => ({ kind, file, repairable: false })),
      ];
    });
  return [
    ...client.hookFiles.flatMap((name) => orUnreadable(() => inHookFile(join(configFolder, name)))),
    ...Object.keys(client.ownFolder?.files ?? {})
      .map((name) => join(configFolder, name))
      .flatMap((file) => (existsSync(file) ? [] : repairable('missing', file))),
  ];
}

/** The switches that are off in the user's settings and in those of `projects`. A broken file switches nothing off. */
export function findOffSwitches(connection: Connection, projects: string[]): OffSwitch[] {
  const client = CLIENTS[connection.client];
  const folders = new Set([
    ...inUse(connection).map(({ configFolder }) => configFolder),
    ...projects.map((root) => join(root, client.folderName)),
  ]);
  return [...folders]
    .flatMap((folder) => client.switchFiles.map((name) => join(folder, name)))
    .flatMap((file) => orUnreadable(() => client.offSwitches(file)))
    .filter((off) => 'turnOn' in off);
}

function problemsOf(host: Host, connection: Connection, projects: string[]): Problem[] {
  const { client: id } = connection;
  const problems: Problem[] = [
    ...(findCurl(host) ? [] : [{ kind: 'no_curl', repairable: false } as const]),
    ...inUse(connection).flatMap((each) => entryProblems(host, each)),
    ...(isScriptCurrent(host, connection) ? [] : [repairable('out_of_date', ownFile(host, id, 'sh'))]),
    ...(readKey(host, id) ? [] : [repairable('key_ended')]),
    ...inUse(connection).flatMap((each) => orUnreadable(() => CLIENTS[id].trust?.problems(each) ?? [])),
    ...findOffSwitches(connection, projects).map(({ file }) => repairable('switched_off', file)),
  ];
  return [...new Map(problems.map((problem) => [`${problem.kind} ${problem.file}`, problem])).values()];
}

/** What the files on this machine say of a client. Whether the gate still accepts its key is not among that. */
export function clientStatus(host: Host, id: ClientId, projects: string[]): ClientStatus {
  const client = CLIENTS[id];
  const connection = readConnection(host, id);
  const configFolder = connection?.configFolder ?? usualConfigFolder(client, host);
  return {
    id,
    name: client.name,
    installed: existsSync(configFolder) || findProgram(host, client.program) !== undefined,
    connected: connection !== undefined,
    settingsFile: join(configFolder, client.hookFiles[0]),
    problems: connection ? problemsOf(host, connection, projects) : [],
  };
}
