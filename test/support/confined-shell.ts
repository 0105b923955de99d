import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { payload } from './hook-payloads.ts';

/** Runs shell lines as Gemini CLI does, without the client: its installed hook first, then the command that comes back. */
export async function confinedShell({ board }, { cwd, env, sessionId = 'session-1' }) {
  const configFolder = join(env.HOME, '.gemini');
  const { settingsFile } = await board('POST', '/api/clients/gemini-cli/connect', { configFolder });
  const hook = JSON.parse(readFileSync(settingsFile, 'utf8')).hooks.BeforeTool[0].hooks[0].command;

  async function bash(line, input) {
    const child = spawn('bash', ['-c', line], { cwd, env });
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, stdout, stderr };
  }

  /** The command that runs the line confined. */
  async function allow(command) {
    const input = { ...payload('gemini.BeforeTool.shell.json'), cwd, session_id: sessionId, tool_input: { command } };
    const { stdout, stderr } = await bash(hook, JSON.stringify(input));
    const confined = JSON.parse(stdout || '{}').hookSpecificOutput?.tool_input.command;
    assert.ok(confined, `${command} was not allowed as confined: ${stdout}${stderr}`);
    return confined;
  }

  return { allow, run: async (line) => bash(await allow(line)) };
}
