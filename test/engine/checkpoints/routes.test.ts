import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentSessionId } from '../../../src/main/identity/agent-session.ts';
import { sh, summary } from '../../support/checkpoints.ts';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { command, file, scratchFolder, startGate } from '../../support/gate.ts';

/** A gate, and a session that has overwritten `a` by a tool and deleted `b` by a command, both through the hook. */
async function afterSession(t) {
  const gate = await startGate(t);
  const root = scratchFolder({ a: 'a0', b: 'b0' });
  await gate.addProject({ root });
  const agent = await gate.addAgent();
  let calls = 0;
  async function call(tool_name, tool_input, script) {
    const input = { session_id: 'one', tool_use_id: `call-${calls++}`, cwd: root, tool_name, tool_input };
    const hook = (hook_event_name) => agent.call('POST', '/api/hooks/claude-code', { ...input, hook_event_name });
    assert.equal((await hook('PreToolUse')).hookSpecificOutput.permissionDecision, 'allow');
    sh(root, script);
    await hook('PostToolUse');
  }
  await call('Read', { file_path: `${root}/a` }, 'true');
  await call('Bash', { command: 'cat a | wc -l' }, 'true');
  await call('Write', { file_path: `${root}/a`, content: 'a1' }, 'printf a1 > a');
  await call('Bash', { command: 'rm b' }, 'rm b');
  const id = agentSessionId(agent.id, 'one');
  const env = scratchEnvironment({ ASSENT_HOME: gate.folder, ASSENT_BOARD_KEY: gate.boardKey });
  const cli = (...args) => runCli(['undo', ...args], { env, cwd: root });
  return { ...gate, root, agent, id, at: `/api/agent-sessions/${id}`, cli, env, call };
}

test('the routes list, compare, preview and undo, and the undo is audited', async (t) => {
  const { board, root, at, audit } = await afterSession(t);
  const { calls } = await board('GET', `${at}/checkpoints`);
  assert.deepEqual(
    calls.map(({ kind }) => kind),
    ['edit', 'command'],
  );
  assert.deepEqual(summary(root, (await board('GET', `${at}/checkpoints/${calls[1].id}/files`)).files), {
    b: 'deleted',
  });
  const path = `${root}/a`;
  const diff = { kind: 'text', before: 'a0', after: 'a1' };
  assert.deepEqual(await board('POST', `${at}/checkpoints/${calls[0].id}/diff`, { path }), diff);
  assert.deepEqual(await board('POST', `${at}/undo/diff`, { path }), { ...diff, before: 'a1', after: 'a0' });
  assert.deepEqual(summary(root, (await board('POST', `${at}/undo/preview`, {})).files), {
    a: 'changed',
    b: 'created',
  });

  for (const [route, body, status] of [
    ['undo', { before: 999 }, 404],
    ['undo', { before: 'first' }, 400],
    ['undo/diff', { path: `${scratchFolder({ other: 'x' })}/other` }, 404],
    ['checkpoints/x/diff', { path }, 404],
  ])
    assert.equal((await board.raw('POST', `${at}/${route}`, body)).status, status, route);
  assert.equal((await board.raw('POST', '/api/agent-sessions/unknown/undo', {})).status, 404);

  assert.equal((await board('POST', `${at}/undo`, {})).restored.length, 2);
  assert.equal(sh(root, 'cat a b'), 'a0b0');
  assert.partialDeepStrictEqual((await audit('?kind=change'))[0], { resource: `POST ${at}/undo`, result: 'Allowed' });
});

test('the preview names a push and a file outside the project', async (t) => {
  const { board, at, call, addRule } = await afterSession(t);
  await addRule('CommandLine', 'git push', 'Allowed', { coversCurators: true });
  await addRule('FileAccess', '/home/dev/data', 'Allowed', { coversCurators: true });
  await call('Bash', { command: 'git push origin topic' }, 'true');
  await call('Write', { file_path: '/home/dev/data/app.db', content: '' }, 'true');
  assert.deepEqual((await board('POST', `${at}/undo/preview`, {})).cannotUndo, [
    { kind: 'command', what: 'git push origin topic' },
    { kind: 'path', what: '/home/dev/data/app.db' },
  ]);
});

test('an agent cannot read, change or trigger it', async (t) => {
  const { agent, root, at, folder } = await afterSession(t);
  assert.equal((await agent.call.raw('POST', `${at}/undo`, {})).status, 403);
  assert.equal((await agent.call.raw('GET', `${at}/checkpoints`)).status, 403);
  for (const request of [
    command('assent undo --yes'),
    command(`git --git-dir=${folder}/checkpoints.git cat-file --batch-all-objects --batch`),
    file(`${folder}/checkpoints.git/HEAD`, 'read'),
    file(`${folder}/checkpoints.git/HEAD`, 'write'),
  ])
    assert.equal((await agent.evaluate({ ...request, cwd: root })).reason, 'self_protection', request.resource);
});

test('assent undo previews, needs --yes, keeps conflicts unless told, and says how to undo itself', async (t) => {
  const { root, id, cli, env, gate } = await afterSession(t);
  sh(root, 'printf mine > a');
  const asked = await cli();
  assert.equal(asked.code, 3);
  assert.match(asked.stdout, /Revert +a +Changed after the session last wrote it\nBring back +b\n/);
  assert.match((await cli('--list')).stdout, /1 .* edit .*\n2 .* command /);
  assert.equal(sh(root, 'ls'), 'a');

  assert.match((await cli('--yes')).stdout, /Restored: 1. Kept as they are: 1./);
  assert.equal(sh(root, 'cat a b'), 'mineb0');
  // The gate need not be running.
  await gate.close();
  const { stdout } = await cli(id, '--yes', '--file', 'a', '--overwrite', 'a');
  assert.equal(sh(root, 'cat a'), 'a0');
  await cli(.../assent undo (.*)/.exec(stdout)[1].split(' '), '--yes');
  assert.equal(sh(root, 'cat a'), 'mine');
  assert.match((await runCli(['undo'], { env })).stderr, /No session has a checkpoint in/);
});
