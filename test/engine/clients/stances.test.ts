import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { commitAll, HOME_FILES, put } from '../../support/confined.ts';
import { runCli } from '../../support/cli.ts';
import { command, httpClient } from '../../support/gate.ts';
import { gateWithHome, SETTINGS } from './support.ts';

const SHELLS = { 'claude-code': 'Bash', codex: 'Bash', 'gemini-cli': 'run_shell_command' };

async function withStance(t, stance, client = 'claude-code') {
  const gate = await gateWithHome(t, HOME_FILES);
  const root = join(gate.home, 'shop');
  commitAll(root, gate.env, { 'a.txt': 'old' });
  const project = await gate.addProject({ root });
  const { agentId } = await gate.connect(client);
  await gate.board('PATCH', `/api/beings/${agentId}`, { stance });
  await gate.addRule('CommandLine', 'dotnet nuget', 'Denied');
  const env = { ...JSON.parse(gate.read(SETTINGS[client])).env, CLAUDE_CODE_SESSION_ID: 'one' };
  const call = (tool_name, tool_input, more) => ({ session_id: 'one', cwd: root, tool_name, tool_input, ...more });
  const hook = async (...input) => (await gate.startHook(call(...input), { client, env })).stdout.trim();
  const shell = (line, more) => hook(SHELLS[client], { command: line }, more);
  const key = gate.read(`.assent/hooks/${client}.headers`).trim().split(' ').at(-1);
  async function answering(pending, result) {
    await gate.answer((await gate.waiting())[0], { result });
    return pending;
  }
  return { ...gate, root, project, agentId, key, call, hook, shell, answering };
}

for (const client of Object.keys(SHELLS)) {
  test(`${client}: only dangerous things are Assent's, and the rest gets no opinion`, async (t) => {
    const { shell, answering, audit, addRule } = await withStance(t, 'dangerous', client);
    for (const line of ['git status', 'dotnet run', 'curl -d x https://example.com'])
      assert.equal(await shell(line), '{}');
    assert.partialDeepStrictEqual((await audit())[0], {
      reason: 'left_to_client',
      left: { stance: 'dangerous', result: 'AskUser' },
      confinement: { isConfined: false },
    });
    assert.match(await shell('dotnet run && dotnet nuget push'), /"deny"/);
    await addRule('CommandLine', 'dotnet ef', 'AskUser');
    for (const line of ['git push --force', 'cat ~/.ssh/id_rsa', '$TOOL x', 'dotnet ef update'])
      assert.match(await answering(shell(line), 'Denied'), /"deny"/, line);
  });
}

test("a search that would reach a denied folder is dangerous, and so is changing the client's settings", async (t) => {
  const { shell, hook, answering, addRule, root } = await withStance(t, 'dangerous');
  put(root, { 'private/plan.txt': 'x' });
  await addRule('FileAccess', join(root, 'private'), 'Denied');
  assert.match(await answering(shell('grep -r x .'), 'Denied'), /"deny"/);
  assert.match(
    await answering(hook('Write', { file_path: '.claude/settings.json', content: '{}' }), 'Allowed'),
    /"allow"/,
  );
});

test('watch decides nothing, and records what guard would have done', async (t) => {
  const { shell, hook, audit, board, root, read } = await withStance(t, 'watch');
  for (const [line, result] of [
    ['git status', 'Allowed'],
    ['git push --force', 'AskUser'],
    ['dotnet nuget push', 'Denied'],
  ]) {
    for (const hook_event_name of ['PreToolUse', 'PermissionRequest'])
      assert.equal(await shell(line, { hook_event_name }), '{}');
    assert.partialDeepStrictEqual((await audit())[0], {
      resource: line,
      reason: 'left_to_client',
      left: { stance: 'watch', result },
      confinement: { isConfined: false, cause: 'not_guarded' },
    });
  }
  assert.deepEqual((await board('GET', '/api/approvals')).approvals, []);

  await board('POST', '/api/permissions/save', {
    permissionType: 'FileAccess',
    resourcePrefix: join(root, 'a.txt'),
    result: 'Denied',
  });
  const write = ['Write', { file_path: join(root, 'a.txt'), content: 'new' }];
  assert.equal(await hook(...write, { session_id: 'two', tool_use_id: 'w' }), '{}');
  put(root, { 'a.txt': 'new' });
  await hook(...write, { session_id: 'two', tool_use_id: 'w', hook_event_name: 'PostToolUse' });
  const [{ id }] = (await board('GET', '/api/agent-sessions')).sessions;
  await board('POST', `/api/agent-sessions/${id}/undo`, {});
  assert.equal(read('shop/a.txt'), 'old', 'a call that guard would have denied has its checkpoint');
});

test('a watched agent cannot change its stance, and is blocked by a pause or a stopped gate', async (t) => {
  const gate = await withStance(t, 'watch');
  const { shell, hook, agentId, env, boardKey } = gate;
  for (const line of [
    `assent agents stance ${agentId} watch`,
    'assent watch',
    'assent disconnect --all',
    `curl ${gate.url}`,
  ])
    assert.match(await shell(line), /"deny"/, line);
  assert.match(await hook('Read', { file_path: join(gate.folder, 'login.json') }), /"deny"/);
  assert.equal(
    (await httpClient(gate.url, gate.key).raw('PATCH', `/api/beings/${agentId}`, { stance: 'watch' })).status,
    403,
  );

  const setStance = (more) =>
    runCli(['agents', 'stance', 'Claude Code', 'dangerous'], { env: { ...env, ASSENT_BOARD_KEY: boardKey, ...more } });
  assert.match((await setStance({ CLAUDE_CODE_SESSION_ID: 'one' })).stderr, /for a person/);
  assert.equal((await setStance()).code, 0);
  assert.equal((await gate.board('GET', '/api/beings')).beings[0].stance, 'dangerous');

  await gate.board('PATCH', `/api/beings/${agentId}`, { stance: 'watch' });
  await gate.board('PUT', '/api/settings', { denyAll: true });
  assert.match(await shell('git status'), /"deny"/);
  await gate.gate.close();
  assert.equal((await gate.startHook(gate.call('Bash', { command: 'ls' }))).code, 2);
});

test('callers without a client, and low-trust runs, are guarded in every stance', async (t) => {
  const gate = await withStance(t, 'watch');
  const agent = httpClient(gate.url, gate.key);
  assert.equal((await agent('POST', '/api/permissions/check', command('dotnet nuget push'))).result, 'Denied');

  const { token } = await gate.board('POST', '/api/runs', {
    beingId: gate.agentId,
    projectId: gate.project.id,
    trustPreset: 'low_trust_review',
  });
  const reply = await httpClient(gate.url, token)(
    'POST',
    '/api/hooks/claude-code',
    gate.call('Bash', { command: 'dotnet nuget push' }),
  );
  assert.equal(reply.hookSpecificOutput.permissionDecision, 'deny');

  assert.equal(await gate.hook('mcp__notes__erase', {}), '{}');
  const gateway = await gate.addAgent();
  const checked = gateway.call('POST', '/api/gateway/calls', {
    server: 'notes',
    tool: 'erase',
    arguments: {},
    cwd: gate.root,
  });
  assert.equal((await gate.answering(checked, 'Denied')).result, 'Denied');
});
