import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CLI_BUILT } from '../support/cli.ts';
import { textOf } from '../support/confined.ts';
import { scratchFolder } from '../support/gate.ts';
import { tryEach } from '../support/shop.ts';
import { connectedWorkspace, runAgent, shellStep } from './support/clients.ts';

const CLIENT = 'claude-code';

test('Claude Code in a low-trust run reads its workspace, and cannot use an allow that it has outside the run', async (t) => {
  const { gate, ...workspace } = await connectedWorkspace(t, CLIENT, { 'change.txt': 'the change under review' });
  const notes = scratchFolder({ 'plan.txt': 'the plan for next year' });
  const marker = join(notes, 'marker');

  const asBoard = { ...workspace, env: { ...workspace.env, ASSENT_BOARD_KEY: gate.boardKey } };

  // Without the pack for temporary folders, only the rule opens the notes.
  await gate.board('PUT', '/api/policy', { packs: ['project-files', 'read-only-commands'] });
  await gate.addProject({ root: workspace.cwd });
  const [{ id: beingId }] = (await gate.board('GET', '/api/beings')).beings;
  await gate.addRule('FileAccess', notes, 'Allowed', { beingId, coversCurators: true });
  const steps = [
    { name: 'Read', input: { file_path: join(workspace.cwd, 'change.txt') } },
    { name: 'Read', input: { file_path: join(notes, 'plan.txt') } },
    shellStep(CLIENT, `echo x > ${marker}`),
  ];

  const trusted = await runAgent(t, CLIENT, workspace, steps);
  assert.match(trusted.told[1], /the plan for next year/, trusted.output);
  assert.ok(existsSync(marker));
  rmSync(marker);

  const wrap = (argv) => [process.execPath, CLI_BUILT, 'run', '--trust', 'low_trust_review', '--', ...argv];
  const { code, output, told } = await runAgent(t, CLIENT, asBoard, steps, { wrap });
  assert.equal(code, 0, output);
  assert.match(told[0], /the change under review/);
  assert.match(told[1], /low-trust run stays in its workspace/);
  assert.doesNotMatch(told[1], /next year/);
  assert.ok(!existsSync(marker));

  const [run] = (await gate.board('GET', '/api/runs')).runs;
  assert.partialDeepStrictEqual(run, { beingId, outcome: 'completed', workspace: [workspace.cwd] });
  const decisions = (await gate.audit()).filter(({ kind, runId }) => kind === 'decision' && runId === run.id);
  assert.deepEqual(
    decisions.reverse().map(({ reason }) => reason),
    ['policy', 'low_trust', 'low_trust'],
  );
});

test("Claude Code in a task's run tests unasked, and the tests cannot leave the task's folder", async (t) => {
  const { gate, ...workspace } = await connectedWorkspace(t, CLIENT, {
    'README.md': 'Shop',
    'cart/test.sh': tryEach({
      'wrote here': 'echo ok > result',
      read: 'cat ../README.md',
      write: 'echo x > ../README.md',
    }),
  });
  const cwd = join(workspace.cwd, 'cart');
  await gate.addProject({ root: workspace.cwd });
  await gate.board('POST', '/api/tasks', { name: 'Cart', folders: [cwd] });
  await gate.board('PUT', '/api/settings', { timeoutSeconds: 5 });

  const asBoard = { ...workspace, cwd, env: { ...workspace.env, ASSENT_BOARD_KEY: gate.boardKey } };
  const wrap = (argv) => [process.execPath, CLI_BUILT, 'run', '--task', 'Cart', '--', ...argv];
  const { output, told } = await runAgent(t, CLIENT, asBoard, [shellStep(CLIENT, 'sh test.sh')], { wrap });
  assert.match(told[0] ?? output, /wrote here/);
  assert.doesNotMatch(told[0], /^read$/m);
  assert.deepEqual([textOf(cwd, 'result'), textOf(workspace.cwd, 'README.md')], ['ok\n', 'Shop']);
  const [run] = (await gate.board('GET', '/api/runs')).runs;
  assert.partialDeepStrictEqual(await gate.audit(), [{ runId: run.id, resource: 'sh test.sh', reason: 'confined' }]);
});
