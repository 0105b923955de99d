import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { maySayAllow } from '../../../src/main/clients/claude-code/modes.ts';
import { scratchFolder } from '../../support/gate.ts';
import { hooked } from '../../support/hook-payloads.ts';

const behaviorOf = (reply) => reply.hookSpecificOutput?.decision.behavior;
const TURN = { session_id: 'session', turn_id: 'turn' };

test("Codex's second event uses the first answer once, for that call alone", async (t) => {
  const { send, answering } = await hooked(t);
  for (const tool of ['shell', 'patch-add', 'mcp']) {
    const second = `codex.PermissionRequest.${tool}.json`;
    const { question } = await answering(`codex.PreToolUse.${tool}.json`, { result: 'Allowed' }, TURN);
    assert.equal(
      question.effects.some(({ summary }) => summary === 'leaves_sandbox'),
      tool !== 'mcp',
    );
    await answering(second, { result: 'Denied' }, { ...TURN, turn_id: 'another' });
    assert.equal(behaviorOf(await send(second, TURN)), 'allow');
    assert.equal(behaviorOf((await answering(second, { result: 'Denied' }, TURN)).reply), 'deny');
  }
});

test('a deny that comes between the two events holds', async (t) => {
  const { send, answering, addRule } = await hooked(t);
  await answering('codex.PreToolUse.shell.json', { result: 'Allowed' }, TURN);
  await addRule('CommandLine', 'touch', 'Denied');
  assert.equal(behaviorOf(await send('codex.PermissionRequest.shell.json', TURN)), 'deny');
});

test("a standing allow does not answer Claude Code's own prompt", async (t) => {
  const { send, addRule } = await hooked(t);
  await addRule('FileAccess', '/home/dev/shop', 'Allowed', { coversCurators: true });
  assert.equal((await send('claude.PreToolUse.write.json', TURN)).hookSpecificOutput.permissionDecision, 'allow');
  assert.deepEqual(await send('claude.PermissionRequest.write.json', TURN), {});
});

test("a caller on the network is not shown this machine's files", async (t) => {
  const { answering } = await hooked(t);
  const tool_input = { file_path: join(scratchFolder({ 'a.txt': 'local' }), 'a.txt'), content: 'new' };
  const { question } = await answering('claude.PreToolUse.write.json', { result: 'Denied' }, { tool_input });
  assert.equal(question.changes[0].before, '');
});

test('in plan mode a standing allow passes only what looks, at either event', async (t) => {
  const { send, addRule } = await hooked(t);
  for (const prefix of ['git push', 'pwd']) await addRule('CommandLine', prefix, 'Allowed', { coversCurators: true });
  const planning = (event, command) =>
    send(`claude.${event}.shell.json`, { permission_mode: 'plan', session_id: event, tool_input: { command } });
  for (const event of ['PreToolUse', 'PermissionRequest']) assert.deepEqual(await planning(event, 'git push'), {});
  assert.equal((await planning('PreToolUse', 'pwd')).hookSpecificOutput.permissionDecision, 'allow');
});

test('where Claude Code has a check of its own, a standing allow passes only what reads', async (t) => {
  const { send, addRule } = await hooked(t);
  const allows = { CommandLine: 'touch', FileAccess: '/home/dev/shop', Function: 'mcp' };
  for (const [type, prefix] of Object.entries(allows)) await addRule(type, prefix, 'Allowed', { coversCurators: true });
  for (const permission_mode of ['default', 'acceptEdits', 'auto', 'dontAsk', 'plan', 'future']) {
    const said = async (tool) =>
      (await send(`claude.PreToolUse.${tool}.json`, { permission_mode })).hookSpecificOutput?.permissionDecision;
    const changing = ['default', 'acceptEdits'].includes(permission_mode) ? 'allow' : undefined;
    assert.deepEqual(
      await Promise.all(['read', 'shell', 'write', 'mcp'].map(said)),
      ['allow', changing, changing, changing],
      permission_mode,
    );
  }
});

test('a confined command is allowed in auto mode, and left to Claude Code in the stricter ones', () => {
  const effects = [{ permissionType: 'CommandLine', summary: 'runs', resource: 'npm test' }];
  const says = (mode, isConfined) => maySayAllow(mode, { reason: 'policy', effects, confinement: { isConfined } });
  assert.deepEqual(
    [says('auto', true), says('auto', false), says('plan', true), says('dontAsk', true)],
    [true, false, false, false],
  );
});
