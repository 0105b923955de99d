import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { scratchFolder, startGate } from '../../support/gate.ts';

export const SETTINGS = {
  'claude-code': '.claude/settings.json',
  codex: '.codex/hooks.json',
  'gemini-cli': '.gemini/settings.json',
};

/** A gate for a scratch home that holds `files`. */
export async function gateWithHome(t, files, folderName = '.assent') {
  const home = scratchFolder(files);
  const gate = await startGate(t, { home, folder: join(home, folderName) });
  const read = (name) => readFileSync(join(home, name), 'utf8');
  return {
    ...gate,
    home,
    read,
    env: { PATH: '/usr/bin:/bin', HOME: home, ASSENT_HOME: gate.folder },
    write(name, content) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), content);
    },
    connect: (client = 'claude-code', body = {}) => gate.board('POST', `/api/clients/${client}/connect`, body),
    disconnect: (client = 'claude-code') => gate.board('POST', `/api/clients/${client}/disconnect`, {}),
    status: async (client = 'claude-code') =>
      (await gate.board('GET', '/api/clients')).clients.find(({ id }) => id === client),
    /** Starts the command that the client's settings hold, as the client would. */
    startHook(payload, { client = 'claude-code', env = {}, shell = '/bin/sh', argv0 = shell } = {}) {
      const [[{ hooks }]] = Object.values(JSON.parse(read(SETTINGS[client])).hooks);
      const child = spawn(shell, ['-c', hooks[0].command], { argv0, env: { HOME: home, ...env } });
      child.stdin.on('error', () => {}).end(typeof payload === 'string' ? payload : JSON.stringify(payload));
      const ending = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
      return Object.assign(
        ending.then(([stdout, stderr, [code]]) => ({ code, stdout, stderr })),
        { child },
      );
    },
  };
}
