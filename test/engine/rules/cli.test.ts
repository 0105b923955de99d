import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { SHOP, scratchFolder, startGate } from '../../support/gate.ts';

test('check really asks, and its exit code is the answer', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const env = scratchEnvironment({ ASSENT_HOME: gate.folder, ASSENT_AGENT_KEY: agent.key });
  const check = (...args) => runCli(['check', '--cwd', SHOP, ...args], { env });
  assert.equal((await check('--dry-run', 'dotnet run')).code, 3);

  for (const [result, code] of [
    ['Allowed', 0],
    ['Denied', 1],
  ]) {
    const checking = check('--json', '--', 'dotnet', 'run', '--name', 'two words');
    const [question] = await gate.waiting();
    assert.equal(question.resource, "dotnet run --name 'two words'");
    await gate.answer(question, { result });
    const ended = await checking;
    assert.deepEqual([ended.code, JSON.parse(ended.stdout).result], [code, result]);
  }
});

test("check never uses a board key or opens a stopped gate's store", async (t) => {
  const gate = await startGate(t);
  const asBoard = await runCli(['check', 'ls'], {
    env: scratchEnvironment({ ASSENT_HOME: gate.folder, ASSENT_BOARD_KEY: gate.boardKey }),
  });
  assert.equal(asBoard.code, 2);
  assert.match(asBoard.stderr, /Set ASSENT_AGENT_KEY/);

  const env = scratchEnvironment({ ASSENT_AGENT_KEY: 'unknown' });
  const stopped = await runCli(['check', 'ls'], { env });
  assert.deepEqual([stopped.code, existsSync(env.ASSENT_HOME)], [2, false]);
  assert.match(stopped.stderr, /not running/);
});

test('rules are added, explained, moved, switched off, exported, removed and imported', async (t) => {
  const gate = await startGate(t);
  await gate.addAgent({ name: 'Coder' });
  const env = scratchEnvironment({ ASSENT_HOME: gate.folder, ASSENT_BOARD_KEY: gate.boardKey });
  const rules = (args, input) => runCli(['rules', ...args], { env, input });
  await gate.addRule('CommandLine', 'dotnet', 'Allowed', { coversCurators: true });
  const added = await rules(['add', 'deny', 'dotnet run', '--agent', 'coder', '--description', 'Red \u001b[31m']);
  const [, id] = /^Added (\w+) \(deny dotnet run\) at position 1\./.exec(added.stdout);

  const explained = await runCli(['explain', '--cwd', SHOP, 'dotnet build && dotnet run'], { env });
  assert.equal(explained.code, 1);
  assert.match(explained.stdout, /allow: dotnet build[^]*deny: dotnet run.*\n {2}> rule +deny +Red ⟨U\+001B⟩/);

  await rules(['move', id, 'bottom']);
  await rules(['disable', id]);
  assert.match((await rules(['list'])).stdout, new RegExp(`2 +${id} +deny .* off, shadowed by #1`));

  const saved = (await rules(['export'])).stdout;
  await rules(['remove', id]);
  assert.equal((await rules(['remove', id])).code, 2);
  assert.match((await rules(['import', '--dry-run', '-'], saved)).stdout, /Would add 1; already here 1; left out 0/);
  assert.match((await rules(['import', '-'], saved)).stdout, /Added 1;/);
  assert.deepEqual(await gate.board('GET', '/api/rules/export'), JSON.parse(saved));
});

test('a path or a URL is not saved as a command unless that is said', async (t) => {
  const gate = await startGate(t);
  const env = scratchEnvironment({ ASSENT_HOME: gate.folder, ASSENT_BOARD_KEY: gate.boardKey });
  for (const prefix of ['~/Documents', 'https://example.com']) {
    const { code, stderr } = await runCli(['rules', 'add', 'deny', prefix], { env });
    assert.equal(code, 2);
    assert.match(stderr, /--type file, --type network/);
  }
  await runCli(['rules', 'add', 'deny', './deploy.sh', '--type', 'command'], { env });
  const { rules } = await gate.board('GET', '/api/permissions/list');
  assert.partialDeepStrictEqual(rules, [{ permissionType: 'CommandLine', resourcePrefix: './deploy.sh' }]);
  assert.equal(rules.length, 1);
});

test("under a run, check asks as the run and not with the agent's wider key", async (t) => {
  const gate = await startGate(t);
  const [agent, project] = [await gate.addAgent(), await gate.addProject()];
  const run = await gate.board('POST', '/api/runs', {
    beingId: agent.id,
    projectId: project.id,
    trustPreset: 'low_trust_review',
  });
  const env = scratchEnvironment({ ASSENT_HOME: gate.folder, ASSENT_AGENT_KEY: agent.key });
  const ASSENT_RUN_HEADERS = join(scratchFolder({ headers: `Authorization: Bearer ${run.token}\n` }), 'headers');
  const args = ['check', '--cwd', SHOP, 'curl https://github.com'];
  assert.equal((await runCli(args, { env })).code, 0);
  assert.equal((await runCli(args, { env: { ...env, ASSENT_RUN_HEADERS } })).code, 1);
});

test('narrow lists the rules that cover several actions, and changes only those that it is given', async (t) => {
  const gate = await startGate(t);
  const env = scratchEnvironment({ ASSENT_HOME: gate.folder, ASSENT_BOARD_KEY: gate.boardKey });
  const rules = (...args) => runCli(['rules', ...args], { env });
  const limits = async () => (await gate.board('GET', '/api/rules')).rules.map(({ only }) => only);
  const { id } = await gate.addRule('CommandLine', 'kubectl', 'Allowed');
  await gate.addRule('CommandLine', 'git push', 'Allowed');
  await rules('add', 'allow', 'helm', '--only', 'reading');

  assert.match(
    (await rules('narrow')).stdout,
    /kubectl \(reading only\).*git push \(feature branches only\).*Nothing/s,
  );
  assert.equal((await rules('narrow', id, 'nothing')).code, 2);
  assert.deepEqual(await limits(), [null, null, 'reading']);
  await rules('narrow', id.slice(0, 6));
  assert.deepEqual(await limits(), ['reading', null, 'reading']);
  await rules('narrow', '--all');
  assert.deepEqual(await limits(), ['reading', 'feature-branches', 'reading']);
});
