// The hook on Windows. A client starts a PowerShell line, which starts a batch file in the data folder, which runs
// resources/hook.cjs on Assent's own runtime. Only the batch file names that runtime, so settings outlast a move.
import { readFileSync } from 'node:fs';
import { join, win32 } from 'node:path';
import type { Client } from '../client.ts';
import { isProgram, type Host } from './host.ts';
import { ownFile, type Connection } from './record.ts';

/** The script's exit code after a reply. It is not 0, since an emptied script or batch file exits with 0 too. */
export const ANSWERED = 10;

/** `/d` skips the user's AutoRun commands, whose output would spoil the reply. */
export const CMD_ARGUMENTS = ['/d', '/v:off', '/c', '%ASSENT_HOOK%'];

const isAscii = (text: string) => /^[ -~]*$/.test(text);

/** cmd reads a batch file in the console's code page, so a path from the file's own folder leaves out the user's name. */
export function batchFile(file: string, runtime: string): string {
  const relative = win32.relative(win32.dirname(file), runtime);
  const escaped = (path: string) => path.replaceAll('%', '%%');
  const program = isAscii(runtime) || win32.isAbsolute(relative) ? escaped(runtime) : `%~dp0${escaped(relative)}`;
  const lines = [
    '@echo off',
    ...(isAscii(program) ? [] : ['"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul']),
    'set ELECTRON_RUN_AS_NODE=1',
    'set NODE_OPTIONS=',
    'set NODE_DEBUG=',
    `"${program}" "%~dpn0.cjs" %*`,
  ];
  return lines.map((line) => `${line}\r\n`).join('');
}

/** The text of each of the hook's files, by its path. */
export function windowsHookFiles(
  host: Host,
  connection: Connection,
  { blockReply, replyShapes }: Client,
  times: object,
): [string, string][] {
  const { client, target, runtime = process.execPath } = connection;
  const settings = {
    ...{ client, blockReply, replyShapes, ...times },
    ...('url' in target
      ? { url: target.url.replace(/\/$/, ''), ca: target.ca }
      : { url: 'http://localhost', pipe: target.socket }),
    headers: ownFile(host, client, 'headers'),
    answered: ANSWERED,
  };
  const script = readFileSync(join(host.appRoot, 'resources/hook.cjs'), 'utf8');
  const batch = ownFile(host, client, 'cmd');
  return [
    [ownFile(host, client, 'cjs'), `const settings = ${JSON.stringify(settings, null, 2)};\n\n${script}`],
    [batch, batchFile(batch, isProgram(runtime) ? runtime : process.execPath)],
  ];
}

/** PowerShell takes typographic quotes for plain ones. */
const quote = (text: string) => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;

/**
 * The lines for a batch file that is named in full or from the user's profile.
 * - They hold no double quote, which each client and each version of PowerShell passes on differently.
 * - The path travels in a variable, which cmd expands once and inside quotes, so `&`, `%` and `^` stay text.
 * - They go on after an error, since a profile's `Stop` would end them with exit code 1.
 * - Each variable has a scope, since Gemini CLI replaces a plain `$name` with the environment's value.
 */
export function powerShellCommands(batch: string, wait: number, notInstalled: string) {
  const path = win32.isAbsolute(batch) ? quote(batch) : `\${env:USERPROFILE} + ${quote(`\\${batch}`)}`;
  const start =
    "${local:ErrorActionPreference} = 'Continue'; " +
    `\${env:ASSENT_HOOK} = '' + [char]34 + ${path} + [char]34; ` +
    `& (\${env:SystemRoot} + '\\System32\\cmd.exe') ${CMD_ARGUMENTS.map(quote).join(' ')}`;
  const report = (kind: string) => `${start} ${kind} '>nul' '2>nul'; exit 0`;
  const code = '${global:LASTEXITCODE}';
  return {
    // Without `exit`, PowerShell turns any failure into 1, on which a client may run the tool.
    command:
      `${start} --wait ${wait} --shell \${global:PID}; if (${code} -eq ${ANSWERED}) { exit 0 }; ` +
      `if (${code} -ne 2) { [Console]::Error.WriteLine(${quote(notInstalled)}) }; exit 2`,
    endCommand: report('assent-call-ended'),
    progressCommand: report('assent-progress'),
  };
}
