import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ClientId, ClientStatus, Problem } from '../../../shared/clients.ts';
import { english } from '../../../shared/messages/index.ts';
import { clientById, usualConfigFolder } from '../registry.ts';
import type { OffSwitch } from '../client.ts';
import { findCurl, hookLaunch, isScriptCurrent } from './hook-script.ts';
import { findProgram, type Host } from './host.ts';
import { inEachFolder, ownFile, readConnection, readKey, type Connection } from './record.ts';
import { SettingsFileError, readSettingsFile } from './settings-file.ts';

const repairable = (kind: Problem['kind'], file?: string): Problem => ({ kind, file, repairable: true });

/** The connection in each of its folders, without earlier folders that have since been deleted. */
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
  return clientById(id).edits.flatMap((edit) => {
    const file = join(configFolder, edit.file);
    const found = (text: string) =>
      edit.problems(text, hookLaunch(host, id)).map((each): Problem => ({ ...each, file }));
    return orUnreadable(() => readSettingsFile(file, found));
  });
}

/** The switches that are off in the user's settings and in those of `projects`. A broken file switches nothing off. */
export function findOffSwitches(connection: Connection, projects: string[]): OffSwitch[] {
  const client = clientById(connection.client);
  const folders = new Set([
    ...inUse(connection).map(({ configFolder }) => configFolder),
    ...projects.map((root) => join(root, client.projectFolder)),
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
    ...inUse(connection).flatMap((each) => orUnreadable(() => clientById(id).trust?.problems(each) ?? [])),
    ...findOffSwitches(connection, projects).map(({ file }) => repairable('switched_off', file)),
  ];
  return [...new Map(problems.map((problem) => [`${problem.kind} ${problem.file}`, problem])).values()];
}

/** A client's status from the files on this machine. It does not check that the gate still accepts the key. */
export function clientStatus(host: Host, id: ClientId, projects: string[]): ClientStatus {
  const client = clientById(id);
  const connection = readConnection(host, id);
  const configFolder = connection?.configFolder ?? usualConfigFolder(client, host);
  return {
    id,
    name: client.name,
    installed: existsSync(configFolder) || findProgram(host, client.program) !== undefined,
    connected: connection !== undefined,
    settingsFile: join(configFolder, client.edits[0].file),
    notice: client.notice,
    trust: client.trust?.words,
    problems: connection ? problemsOf(host, connection, projects) : [],
  };
}
