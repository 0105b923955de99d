import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { ClientId } from '../../../shared/clients.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { quoteWord } from '../../../shared/quoting.ts';
import { localMachine, realPath } from '../../effects/machine.ts';
import { wrapperPath } from '../../sandbox/wrapper.ts';
import { writePrivateFile } from '../../store/private-file.ts';
import type { HookLaunch } from '../client.ts';
import { clientById } from '../registry.ts';
import { findProgram, isProgram, type Host } from './host.ts';
import { ownFile, readOwnFile, type Connection } from './record.ts';

// The hook waits longer than the gate, and the client longer than the hook, since a client that gives up first may run
// the tool. The client's margin is days, because its timer may go on while the machine sleeps.
const HOOK_MARGIN_SECONDS = 30;
const AWAY_SECONDS = LIMITS.awayHours * 3600;
const CLIENT_SECONDS = 7 * 24 * 3600;

const SYSTEM_CURL = '/usr/bin/curl';

/** The hook names curl in full, so that a project's PATH cannot put another program in its place. */
export const findCurl = (host: Host) => (isProgram(SYSTEM_CURL) ? SYSTEM_CURL : findProgram(host, 'curl'));

function hookScript(host: Host, { client, target }: Connection): string {
  const variables = {
    client,
    curl: findCurl(host) ?? SYSTEM_CURL,
    url: 'url' in target ? target.url.replace(/\/$/, '') : 'http://localhost',
    socket: 'socket' in target ? target.socket : '',
    ca: ('url' in target && target.ca) || '',
    headers: ownFile(host, client, 'headers'),
    seconds: String(LIMITS.timeoutSeconds + HOOK_MARGIN_SECONDS),
    block_reply: clientById(client).blockReply ?? '',
    margin: String(HOOK_MARGIN_SECONDS),
    wrapper: 'socket' in target ? wrapperPath(host.dataFolder) : '',
  };
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${quoteWord(value)}\n`);
  const shapes = clientById(client).replyShapes.map(({ begins, ends }) => `${quoteWord(begins)}*${quoteWord(ends)}`);
  const isReply = `is_reply() { case $1 in '{}' | ${shapes.join(' | ')}) true ;; *) false ;; esac; }\n`;
  const usesWrapper = `uses_wrapper() { ${clientById(client).wrapperTest ?? 'true'}; }\n`;
  return `${settings.join('')}${isReply}${usesWrapper}\n${readFileSync(join(host.appRoot, 'resources/hook.sh'), 'utf8')}`;
}

export const isScriptCurrent = (host: Host, connection: Connection) =>
  readOwnFile(ownFile(host, connection.client, 'sh')) === hookScript(host, connection);

export function writeHookScript(host: Host, connection: Connection) {
  if (!isScriptCurrent(host, connection))
    writePrivateFile(ownFile(host, connection.client, 'sh'), hookScript(host, connection));
}

/** The data folder as named from the home folder, if it lies there. */
function fromHome({ home, dataFolder }: Host): string | undefined {
  const { disk } = localMachine();
  const folder = realPath(dataFolder, disk);
  return ['.assent', relative(realPath(home, disk), folder)].find(
    (path) => !path.startsWith('..') && realPath(join(home, path), disk) === folder,
  );
}

/**
 * The commands hold nothing that an upgrade or another home changes, so synced settings work in each home. `--wait`
 * travels with the entry's timeout, so a session that started with a shorter one never waits longer.
 */
export function hookLaunch(host: Host, client: ClientId): HookLaunch {
  const script = ownFile({ ...host, dataFolder: fromHome(host) ?? host.dataFolder }, client, 'sh');
  const word = isAbsolute(script) ? quoteWord(script) : `~/${quoteWord(script)}`;
  const report = (kind: string) => `/bin/sh ${word} ${kind} >/dev/null 2>&1; exit 0`;
  const sentence =
    `Assent blocked this call: its hook is not installed in this home. Ask the person to run: assent connect ${client}. ` +
    'Only the person may remove the hook, with: assent disconnect --all';
  return {
    host,
    script,
    // With `exec` the script is the process that the client signals.
    command: `test -s ${word} && exec /bin/sh ${word} --wait ${AWAY_SECONDS}; echo '${sentence}' >&2; exit 2`,
    endCommand: report('assent-call-ended'),
    progressCommand: report('assent-progress'),
    seconds: CLIENT_SECONDS,
    wrapper: isProgram(wrapperPath(host.dataFolder)) ? wrapperPath(host.dataFolder) : undefined,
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
