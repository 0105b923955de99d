import { Argument, type Command } from 'commander';
import { CLIENT_IDS, clientById, usualConfigFolder } from '../../../main/clients/registry.ts';
import { findProgram } from '../../../main/clients/connection/host.ts';
import { API } from '../../../shared/api/index.ts';
import { type ClientId, describeProblem, type ClientStatus, type ConnectInput } from '../../../shared/clients.ts';
import { english } from '../../../shared/messages/index.ts';
import type { ClientPermissions } from '../../../shared/rule-import.ts';
import { board } from '../../board.ts';
import { jsonCommand, type JsonOption } from '../../json-option.ts';
import { EXIT, oneLine, print } from '../../output.ts';
import { remoteGate, withRemoteOptions, type RemoteOptions } from '../team/enrol.ts';
import { offerImport, type ImportOffer } from './permissions.ts';
import { connectRemotely, disconnectRemotely, remoteGateOf } from './remote.ts';
import { agrees, agreesToTrust, assertGateIsHere, isGateElsewhere, thisHost } from './this-machine.ts';

interface Options extends RemoteOptions, JsonOption, ImportOffer {
  yes?: boolean;
  startAtLogin?: boolean;
  synced?: boolean;
  all?: boolean;
}

/** Reads the client's settings folder from this shell's environment, which the running app does not have. */
const configFolderOf = (id: ClientId) => usualConfigFolder(clientById(id), thisHost());

function reportConnected({ id, name, settingsFile, problems, notice }: ClientStatus, { startAtLogin }: ConnectInput) {
  console.log(`The hook for ${name} is in ${oneLine(settingsFile)}.`);
  for (const problem of problems) console.log(`But: ${oneLine(describeProblem(problem))}`);
  if (problems.length > 0)
    return console.log('Until that is put right, do not count on it. "assent doctor --repair" helps.');
  console.log(`${name} is connected. Restart any session that is open.`);
  if (notice) console.log(english(notice));
  const remote = remoteGateOf(id);
  if (remote) return console.log(`Its calls are blocked while ${remote.url} cannot be reached.`);
  console.log(
    startAtLogin
      ? 'Assent will start at login.'
      : 'Its calls are blocked while Assent is not running. To start Assent at login, add --start-at-login.',
  );
}

async function connect(id: ClientId, options: Options) {
  const isRemote = (options.url ?? options.invite ?? options.ca) !== undefined || isGateElsewhere();
  const remote = isRemote ? remoteGate(options) : remoteGateOf(id);
  if (remote && options.importPermissions)
    throw new Error('A gate on another machine cannot read these files. Use "assent rules import".');
  const { name, program, trust } = clientById(id);
  const input: ConnectInput = {
    configFolder: configFolderOf(id),
    synced: options.synced,
    program: trust && findProgram(thisHost(), program),
    trustHook: trust && (options.yes ?? (await agreesToTrust(trust.words))),
    startAtLogin:
      options.startAtLogin ??
      (!options.yes &&
        !remote &&
        (await agrees(`${name} is blocked while Assent is not running. Start Assent at login?`))),
  };
  const status: ClientStatus & { permissions?: ClientPermissions } = await (remote
    ? connectRemotely(id, remote, input, options.invite)
    : board(API.clients.connect, { params: { client: id }, body: input }));
  print(options, status, () => reportConnected(status, input));
  await offerImport(name, status.permissions ?? {}, options);
  if (status.problems.length > 0) process.exitCode = EXIT.failed;
}

async function disconnectAll(options: Options) {
  for (const id of CLIENT_IDS) {
    const remote = remoteGateOf(id);
    if (remote) await disconnectRemotely(id, remote, configFolderOf(id));
  }
  const configFolders = Object.fromEntries(CLIENT_IDS.map((id) => [id, configFolderOf(id)]));
  const reply = await board(API.clients.disconnectAll, { body: { configFolders } });
  print(options, reply, () =>
    console.log('No client asks Assent any more, and it does not start at login. Restart any session that is open.'),
  );
}

async function disconnect(id: ClientId | undefined, options: Options) {
  if (options.all && !id) {
    assertGateIsHere();
    return disconnectAll(options);
  }
  if (options.all || !id) throw new Error('Name one client, or give --all.');
  const [remote, configFolder] = [remoteGateOf(id), configFolderOf(id)];
  if (!remote) assertGateIsHere();
  const status = await (remote
    ? disconnectRemotely(id, remote, configFolder)
    : board(API.clients.disconnect, { params: { client: id }, body: { configFolder } }));
  print(options, status, ({ name }) => console.log(`${name} is disconnected. Restart any session that is open.`));
}

export function addConnectCommands(program: Command) {
  const client = (name: string) => new Argument(name, 'the agent client').choices(CLIENT_IDS);
  withRemoteOptions(jsonCommand(program, 'connect', 'Have an agent client ask Assent before each tool call'))
    .addArgument(client('<client>'))
    .option('-y, --yes', "ask nothing, and let the client record Assent's hook as trusted")
    .option('--start-at-login', 'also have Assent start at login')
    .option('--synced', 'the settings are copied to other homes, so keep paths of this one out of them')
    .option('--import-permissions', "also import the client's own permissions as rules")
    .action(connect);
  jsonCommand(program, 'disconnect', "Take Assent's hook out of an agent client and revoke its key")
    .addArgument(client('[client]'))
    .option('--all', 'remove every hook, the shell prefix and the login entry')
    .action(disconnect);
}
