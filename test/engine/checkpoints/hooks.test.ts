import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { authenticate } from '../../../src/main/identity/identify.ts';
import { GIT_CACHES, contentsOf, sh, summary } from '../../support/checkpoints.ts';
import { confinedProject, finished } from '../../support/confined.ts';
import { command, scratchFolder, startGate, until } from '../../support/gate.ts';

/** A project, and a client that sends only the fields that a hook input must have. */
async function setUp(t, client = 'claude-code') {
  const gate = await startGate(t);
  const root = scratchFolder({ a: 'a0', b: 'b0', c: 'c0', d: 'd0', 'large.bin': '' });
  await gate.addProject({ root });
  await gate.addRule('CommandLine', 'dotnet', 'Allowed', { coversCurators: true });
  const agent = await gate.addAgent();
  const hook = (input) => agent.call('POST', `/api/hooks/${client}`, { session_id: 'one', cwd: root, ...input });
  const bash = (command, fields) => hook({ tool_name: 'Bash', tool_input: { command }, ...fields });
  const session = async () => (await gate.board('GET', '/api/agent-sessions')).sessions[0].id;
  const post = async (route, body = {}) => gate.board('POST', `/api/agent-sessions/${await session()}/${route}`, body);
  return { ...gate, root, hook, bash, session, post };
}

test('calls with no ids and no reported ends are undone, once, and that undo can be undone', async (t) => {
  const { root, hook, bash, post } = await setUp(t);
  const start = contentsOf(root);
  const write = async (name, text) => {
    await hook({ tool_name: 'Write', tool_input: { file_path: join(root, name) } });
    sh(root, `printf ${text} > ${name}`);
  };
  await bash('cat a');
  assert.deepEqual((await post('undo')).restored, []);
  await bash('mkdir -p new/deep && mv b new/deep');
  sh(root, 'mkdir -p new/deep && mv b new/deep');
  await bash('dotnet run');
  sh(root, 'printf a1 > a; rm c; printf e > e');
  await write('a', 'a0');
  await write('d', 'd1');
  const end = contentsOf(root);

  const { undoId, kept } = await post('undo');
  assert.deepEqual([kept, contentsOf(root)], [[], start]);
  assert.deepEqual([(await post('undo')).restored, contentsOf(root)], [[], start]);
  await post('undo', { before: undoId });
  assert.deepEqual(contentsOf(root), end);
  await post('undo');
  assert.deepEqual(contentsOf(root), start);
});

test('a save during a command that names all it changes is a conflict', async (t) => {
  const { root, bash, board, session } = await setUp(t);
  await bash('rm a');
  sh(root, 'rm a; printf mine > b');
  await bash('rm a', { hook_event_name: 'PostToolUse' });
  const shortId = (await session()).slice(0, 8);
  const { restored, kept } = await board('POST', `/api/agent-sessions/${shortId}/undo`, {});
  assert.deepEqual([summary(root, restored), summary(root, kept)], [{ a: 'created' }, { b: 'unknown_author' }]);
});

test("Codex's second event leaves no call open", async (t) => {
  const { root, bash, board, session, post } = await setUp(t, 'codex');
  await bash('rm a', { hook_event_name: 'PreToolUse', tool_use_id: 'call' });
  const second = bash('rm a', { hook_event_name: 'PermissionRequest' });
  const question = await until(async () => (await board('GET', '/api/approvals')).approvals[0]);
  await board('POST', `/api/approvals/${question.id}`, { result: 'Allowed' });
  await second;
  sh(root, 'rm a');
  await bash('rm a', { hook_event_name: 'PostToolUse', tool_use_id: 'call' });
  sh(root, 'printf mine > b');
  assert.deepEqual(summary(root, (await post('undo/preview')).files), { a: 'created' });
  const { calls } = await board('GET', `/api/agent-sessions/${await session()}/checkpoints`);
  assert.deepEqual(
    calls.filter(({ endedAt }) => !endedAt),
    [],
  );
});

test('a prompt starts the first scan', async (t) => {
  const { root, hook, gate } = await setUp(t);
  sh(root, 'truncate -s 51M large.bin');
  await hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Hello' });
  await until(() => gate.checkpoints.tooLarge(root).length > 0);
});

test('confined code in a part of a checkout cannot lose its history', async (t) => {
  const { home, root, env, gate, sandbox } = await confinedProject(t, { files: { 'part/run.sh': 'eval "$1"\n' } });
  const cwd = join(root, 'part');
  const { projects } = await gate.board('GET', '/api/projects');
  await gate.board('DELETE', `/api/projects/${projects[0].id}`);
  await gate.addProject({ root: cwd });
  const pack = '.git/objects/pack/large.pack';
  sh(root, `truncate -s 6G ${pack}`);
  const { actor } = await authenticate(gate.gate.store, (await gate.addAgent({ name: 'Other' })).key, Date.now());
  const line = `sh run.sh 'rm -rf ../.git/objects ../.git/refs'`;
  const request = { attempts: [command(line)], cwd, launcher: 'assent', sessionId: 'one', callId: 'call' };
  const { ticket } = await gate.gate.pipeline.check({ actor }, request);
  await finished(sandbox.commandLine(ticket, line), { cwd, env });
  assert.equal(sh(home, 'find shop/.git/objects -type f'), `shop/${pack}`);
  const { sessions } = await gate.board('GET', '/api/agent-sessions');
  await gate.board('POST', `/api/agent-sessions/${sessions[0].id}/undo`, {});
  assert.equal(sh(root, 'git log --format=%s'), 'Start');
});

test('what a file command changes is its own, however the line names it', async (t) => {
  const { root, bash, board, addRule, session, post } = await setUp(t);
  sh(root, 'mkdir -p src/deep; echo x > src/deep/x.log; echo y > y.log; tar cf all.tar src; gzip -k d');
  sh(
    root,
    'printf -- "--- c\\n+++ c\\n@@ -0,0 +1 @@\\n+new\\n" > fix.diff; git init -q; git add -A; git commit -qm one',
  );
  await addRule('FileAccess', root, 'Allowed', { coversCurators: true });
  const start = contentsOf(root, GIT_CACHES);
  const lines = [
    ...['rm *.log', 'sed -i.bak s/a/z/ a', 'cp -r src copy', 'cp --backup a b', 'mv c src', 'ln -s ../a src'],
    ...['find . -name "*.log" -delete', 'for f in a b; do mv "$f" clip; done', 'ls *.log | xargs rm', 'gzip a'],
    ...[
      'rm -r src; tar xf all.tar; touch src/z',
      'rm d; gunzip d.gz',
      'split -b1 a',
      'chmod -R go-r src',
      'mv src lib',
    ],
    ...['rm -r src/*', 'patch -b c fix.diff', 'rmdir -p $(mkdir -p q/r; echo q/r)', 'sort -o a b', 'mktemp -p .'],
    ...['git mv a z', 'git rm -q b', 'echo more >> a; git stash', 'git branch other'],
  ];
  const left = {};
  for (const line of lines) {
    const call = { tool_use_id: line };
    let isDecided = false;
    const deciding = bash(line, call).finally(() => (isDecided = true));
    const question = await until(async () => isDecided || (await board('GET', '/api/approvals')).approvals[0]);
    if (question.id) await board('POST', `/api/approvals/${question.id}`, { result: 'Allowed' });
    await deciding;
    sh(root, line);
    await bash(line, { ...call, hook_event_name: 'PostToolUse' });
    const before = (await board('GET', `/api/agent-sessions/${await session()}/checkpoints`)).calls.at(-1).id;
    const { kept } = await post('undo', { before });
    if (kept.length === 0) continue;
    left[line] = summary(root, kept);
    await post('undo', { before, overwrite: kept.map(({ path }) => path) });
  }
  assert.deepEqual([left, contentsOf(root, GIT_CACHES)], [{}, start]);
});
