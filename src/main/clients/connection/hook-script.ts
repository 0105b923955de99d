import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClientId } from '../../../shared/clients.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { quoteWord } from '../../../shared/quoting.ts';
import { wrapperPath } from '../../sandbox/wrapper.ts';
import { writePrivateFile } from '../../store/private-file.ts';
import type { HookLaunch } from '../client.ts';
import { clientById } from '../registry.ts';
import { findProgram, isProgram, type Host } from './host.ts';
import { ownFile, readOwnFile, type Connection } from './record.ts';

// Each waits longer than the one before, since a client that gives up first may run the tool.
const HOOK_SECONDS = LIMITS.timeoutSeconds + 30;
const CLIENT_SECONDS = LIMITS.timeoutSeconds * 2;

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
    seconds: String(HOOK_SECONDS),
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

/**
 * What the client's settings run, in whatever shell it uses. It holds nothing that an upgrade changes. With `exec` the
 * script is the process that the client signals.
 */
export function hookCommand(host: Host, client: ClientId): string {
  const script = quoteWord(ownFile(host, client, 'sh'));
  const sentence = `Assent blocked this call: its hook is gone. Ask the person to run: assent connect ${client}`;
  return `test -s ${script} && exec /bin/sh ${script}; echo '${sentence}' >&2; exit 2`;
}

const reportCommand = (host: Host, client: ClientId, kind: string) =>
  `/bin/sh ${quoteWord(ownFile(host, client, 'sh'))} ${kind} >/dev/null 2>&1; exit 0`;

export const hookLaunch = (host: Host, client: ClientId): HookLaunch => ({
  host,
  command: hookCommand(host, client),
  endCommand: reportCommand(host, client, 'assent-call-ended'),
  progressCommand: reportCommand(host, client, 'assent-progress'),
  seconds: CLIENT_SECONDS,
  wrapper: isProgram(wrapperPath(host.dataFolder)) ? wrapperPath(host.dataFolder) : undefined,
});
