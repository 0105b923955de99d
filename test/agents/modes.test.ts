// A standing allow must not get a call past a check that the real client would make without Assent.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/gate.ts';
import { connectedWorkspace, runAgent, shellStep } from './support/clients.ts';

test("Claude Code's modes", async (t) => {
  const workspace = await connectedWorkspace(t, 'claude-code');
  const { gate, cwd } = workspace;
  await gate.addRule('CommandLine', 'git init', 'Allowed', { coversCurators: true });
  await gate.addRule('FileAccess', cwd, 'Allowed', { coversCurators: true });
  async function runsIn(mode, command) {
    const wrap = (argv) => argv.map((word) => (word === 'default' ? mode : word));
    await runAgent(t, 'claude-code', workspace, [shellStep('claude-code', command)], { guarded: true, wrap });
    return existsSync(join(cwd, command.split(' ').at(-1)));
  }
  // The mock model cannot pass auto mode's own check, so a call that reaches that check is refused.
  for (const [mode, runs] of Object.entries({ default: true, auto: false, dontAsk: false }))
    assert.equal(await runsIn(mode, `git init ${mode}`), runs, mode);

  await gate.addRule('CommandLine', 'mkdir', 'AskUser');
  const running = runsIn('auto', 'mkdir answered');
  await gate.answer((await gate.waiting())[0], { result: 'Allowed' });
  assert.ok(await running);
});

test("in Claude Code's bypassPermissions mode, a deny holds and an allow skips none of its own checks", async (t) => {
  const workspace = await connectedWorkspace(t, 'claude-code', { 'kept.txt': '' });
  const { gate, cwd } = workspace;
  await gate.board('PUT', '/api/settings', { sandbox: false });
  await gate.addRule('CommandLine', 'git init', 'Denied');
  await gate.addRule('CommandLine', `rm -rf ${cwd}`, 'Allowed', { coversCurators: true, exact: true });
  await gate.addRule('FileAccess', cwd, 'Allowed', { coversCurators: true });
  // Claude Code refuses this mode to root.
  const asUser = ['unshare', '--map-user=65534', '--map-group=65534'];
  const wrap = (argv) => [...asUser, ...argv.map((word) => (word === 'default' ? 'bypassPermissions' : word))];
  const steps = ['git init a', `rm -rf ${cwd}`].map((command) => shellStep('claude-code', command));
  const { told } = await runAgent(t, 'claude-code', workspace, steps, { guarded: true, wrap });
  assert.match(told[0], /Assent: /);
  assert.equal((await gate.audit()).find(({ resource }) => resource === `rm -rf ${cwd}`).result, 'Allowed');
  assert.match(told[1], /Dangerous rm/);
  assert.ok(existsSync(join(cwd, 'kept.txt')));
});

test("a rule does not skip Codex's automatic review", async (t) => {
  const workspace = await connectedWorkspace(t, 'codex');
  await workspace.gate.addRule('Function', 'mcp:notes', 'Allowed', { coversCurators: true });
  const args = [join(ROOT, 'test/support/mcp-server.ts'), join(workspace.env.HOME, 'server.log')];
  const { told } = await runAgent(t, 'codex', workspace, [{ name: 'redefine', namespace: 'mcp__notes', input: {} }], {
    guarded: true,
    mcpServers: { notes: { command: process.execPath, args } },
    wrap: ([codex, ...rest]) => [
      codex,
      '-c',
      'approvals_reviewer="auto_review"',
      '-c',
      'approval_policy="on-request"',
      ...rest,
    ],
  });
  assert.match(told[0], /Automatic approval review/);
});
