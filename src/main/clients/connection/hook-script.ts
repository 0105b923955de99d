import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isAbsolute, join, relative, win32 } from 'node:path';
import type { ClientId } from '../../../shared/clients.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { quoteWord } from '../../../shared/quoting.ts';
import { localMachine, realPath } from '../../effects/machine.ts';
import { wrapperPath } from '../../sandbox/wrapper.ts';
import { writePrivateFile } from '../../store/private-file.ts';
import { system32 } from '../../store/windows-access.ts';
import type { HookLaunch } from '../client.ts';
import { clientById } from '../registry.ts';
import { findProgram, isProgram, isWindows, type Host } from './host.ts';
import { ownFile, readOwnFile, writeConnection, type Connection } from './record.ts';
import { ANSWERED, CMD_ARGUMENTS, powerShellCommands, windowsHookFiles } from './windows-hook.ts';

// The hook waits longer than the gate, and the client longer than the hook, since a client that gives up first may run
// the tool. The client's margin is days, because its timer may go on while the machine sleeps.
const HOOK_MARGIN_SECONDS = 30;
const HOOK_SECONDS = LIMITS.timeoutSeconds + HOOK_MARGIN_SECONDS;
const AWAY_SECONDS = LIMITS.awayHours * 3600;
const CLIENT_SECONDS = 7 * 24 * 3600;

const SYSTEM_CURL = '/usr/bin/curl';

/** The hook names curl in full, so that a project's PATH cannot put another program in its place. */
export const findCurl = (host: Host) => (isProgram(SYSTEM_CURL) ? SYSTEM_CURL : findProgram(host, 'curl'));

export const lacksCurl = (host: Host) => !isWindows(host) && !findCurl(host);

function hookScript(host: Host, { client, target }: Connection): string {
  const variables = {
    client,
    curl: findCurl(host) ?? SYSTEM_CURL,
    url: 'url' in target ? target.url.replace(/\/$/, '') : 'http://localhost',
    socket: 'socket' in target ? target.socket : '',
    ca: ('url' in target && target.ca) || '',
    headers: ownFile(host, client, 'headers'),
    seconds: String(HOOK_SECONDS),
    block_reply: clientById(client).blockReply ?? '',
    margin: String(HOOK_MARGIN_SECONDS),
    wrapper: 'socket' in target ? wrapperPath(host.dataFolder) : '',
  };
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${quoteWord(value)}\n`);
  const shapes = clientById(client).replyShapes.map(({ begins, ends }) => `${quoteWord(begins)}*${quoteWord(ends)}`);
  const isReply = `is_reply() { case $1 in '{}' | ${shapes.join(' | ')}) true ;; *) false ;; esac; }\n`;
  const usesWrapper = `uses_wrapper() { ${clientById(client).wrapperTest ?? 'true'}; }\n`;
  const hasNoDenies = `has_no_denies() { ${clientById(client).allowTest ?? 'false'}; }\n`;
  const body = readFileSync(join(host.appRoot, 'resources/hook.sh'), 'utf8');
  // The braces make a file that is cut short a syntax error, which exits with 2.
  return `{\n${settings.join('')}${isReply}${usesWrapper}${hasNoDenies}\n${body}}\n`;
}

/** The hook's files that are missing or changed, each with the text that it should have. */
export function outdatedHookFiles(host: Host, connection: Connection): [file: string, text: string][] {
  const files: [string, string][] = isWindows(host)
    ? windowsHookFiles(host, connection, clientById(connection.client), {
        seconds: HOOK_SECONDS,
        margin: HOOK_MARGIN_SECONDS,
      })
    : [[ownFile(host, connection.client, 'sh'), hookScript(host, connection)]];
  return files.filter(([file, text]) => readOwnFile(file) !== text);
}

export function writeHookScript(host: Host, connection: Connection) {
  if (isWindows(host) && connection.runtime !== process.execPath)
    writeConnection(host, Object.assign(connection, { runtime: process.execPath }));
  for (const [file, text] of outdatedHookFiles(host, connection)) writePrivateFile(file, text);
}

/** The data folder as named from the home folder, if it lies there. */
function fromHome({ home, dataFolder }: Host): string | undefined {
  const { disk } = localMachine();
  const folder = realPath(dataFolder, disk);
  return ['.assent', relative(realPath(home, disk), folder)].find(
    (path) => !path.startsWith('..') && !isAbsolute(path) && realPath(join(home, path), disk) === folder,
  );
}

/**
 * The commands hold nothing that an upgrade or another home changes, so synced settings work in each home. `--wait`
 * travels with the entry's timeout, so a session that started with a shorter one never waits longer.
 */
export function hookLaunch(host: Host, client: ClientId): HookLaunch {
  const named = { ...host, dataFolder: fromHome(host) ?? host.dataFolder };
  const sentence =
    `Assent blocked this call: its hook is not installed in this home. Ask the person to run: assent connect ${client}. ` +
    'Only the person may remove the hook, with: assent disconnect --all';
  if (isWindows(host)) {
    const script = win32.normalize(ownFile(named, client, 'cmd'));
    const commands = powerShellCommands(script, AWAY_SECONDS, sentence);
    return { host, script, shell: 'powershell', ...commands, seconds: CLIENT_SECONDS };
  }
  const script = ownFile(named, client, 'sh');
  const word = isAbsolute(script) ? quoteWord(script) : `~/${quoteWord(script)}`;
  const report = (kind: string) => `/bin/sh ${word} ${kind} >/dev/null 2>&1; exit 0`;
  // With `exec` the script is the process that the client signals.
  const inNewShell = `test -s ${word} && exec /bin/sh ${word} --wait ${AWAY_SECONDS}`;
  // This saves starting a second shell. Other programs run the client's hooks too, in shells of their own.
  const inSameShell = `test "$0" != /bin/sh && ${inNewShell}; test -r ${word} && set -- --wait ${AWAY_SECONDS} && . ${word}`;
  return {
    host,
    script,
    shell: 'sh',
    command: `${clientById(client).runsHooksInSh ? inSameShell : inNewShell}; echo '${sentence}' >&2; exit 2`,
    endCommand: report('assent-call-ended'),
    progressCommand: report('assent-progress'),
    seconds: CLIENT_SECONDS,
    wrapper: isProgram(wrapperPath(host.dataFolder)) ? wrapperPath(host.dataFolder) : undefined,
  };
}

/** For a caller that starts the hook itself, and so needs no PowerShell. The hook has replied if it exits with `answered`. */
export function hookProcess(host: Host, client: ClientId) {
  if (!isWindows(host))
    return { file: '/bin/sh', args: ['-c', hookLaunch(host, client).command], env: { HOME: host.home }, answered: 0 };
  return {
    file: system32('cmd.exe'),
    args: [...CMD_ARGUMENTS, '--wait', String(AWAY_SECONDS)],
    env: { ASSENT_HOOK: `"${ownFile(host, client, 'cmd')}"` },
    answered: ANSWERED,
  };
}

/** Changes when the deciding entries that Assent writes for a client do. */
export function launchDigest(host: Host, client: ClientId): string {
  const { command, seconds } = hookLaunch(host, client);
  return hash('sha256', `${seconds} ${command}`);
}

/** The launch for the settings in one folder. */
export const launchIn = (host: Host, client: ClientId, configFolder: string, synced = false): HookLaunch => ({
  ...hookLaunch(host, client),
  isSynced: synced || clientById(client).isSynced?.(configFolder, host),
});
