import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { SOLO } from '../../../src/shared/deployment.ts';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { command, scratchFolder, startGate } from '../../support/gate.ts';

async function setUp(t) {
  const env = scratchEnvironment();
  const gate = await startGate(t, { folder: env.ASSENT_HOME });
  return {
    ...gate,
    agent: await gate.addAgent(),
    withoutKey: (...args) => runCli(args, { env }),
    withKey: (...args) => runCli(args, { env: { ...env, ASSENT_BOARD_KEY: gate.boardKey } }),
  };
}

test('status says that no gate runs, and makes no data folder', async () => {
  const env = scratchEnvironment();
  const { code, stdout } = await runCli(['status', '--json'], { env });
  assert.deepEqual([code, JSON.parse(stdout)], [2, { running: false }]);
  assert.ok(!existsSync(env.ASSENT_HOME));
});

test('pause denies everything until resume, and status shows it with nobody asked', async (t) => {
  const { agent, url, withKey, withoutKey } = await setUp(t);
  await withKey('pause');
  assert.equal((await agent.evaluate(command('pwd'))).reason, 'paused');
  const { code, stdout } = await withoutKey('status', '--json');
  const network = { deployment: SOLO, url };
  assert.deepEqual(
    [code, JSON.parse(stdout)],
    [0, { running: true, url, network, denyAll: true, away: false, waiting: 0, missed: 0 }],
  );
  await withKey('resume');
  assert.equal((await agent.evaluate(command('pwd'))).result, 'Allowed');
});

test('approvals lists a request as plain text, and answers it with a key', async (t) => {
  const { agent, waiting, withKey } = await setUp(t);
  const asking = agent.check(command('dotnet run "\u001b[2J"'));
  const [{ id }] = await waiting();
  assert.match((await withKey('approvals')).stdout, new RegExp(`${id} .*dotnet run "⟨U\\+001B⟩`));

  assert.equal((await withKey('approvals', 'deny', id, '--message', 'Not now')).code, 0);
  const { result, message } = await asking;
  assert.deepEqual([result, message], ['Denied', 'Not now']);
  const again = await withKey('approvals', 'allow', id);
  assert.equal(again.code, 2);
  assert.match(again.stderr, /No waiting or missed question/);
});

test('without a key, an answer counts only once a person confirms it', async (t) => {
  const { agent, waiting, answer, withoutKey } = await setUp(t);
  const asking = agent.check(command('dotnet run'));
  const [{ id }] = await waiting();
  for (const [confirmation, code, stillWaiting] of [
    ['Denied', 2, 1],
    ['Allowed', 0, 0],
  ]) {
    const running = withoutKey('approvals', 'allow', id);
    await answer((await waiting(2))[1], { result: confirmation });
    assert.equal((await running).code, code);
    await waiting(stillWaiting);
  }
  assert.equal((await asking).result, 'Allowed');
});

test('agents and projects are added, listed and removed', async (t) => {
  const { withKey } = await setUp(t);
  const json = async (...args) => JSON.parse((await withKey(...args, '--json')).stdout);
  const root = scratchFolder();
  const [agent, project] = await Promise.all([
    json('agents', 'add', 'Nightly'),
    json('projects', 'add', root, '--level', 'run'),
  ]);
  assert.deepEqual([project.root, project.level], [root, 'run']);
  assert.match((await withKey('agents')).stdout, new RegExp(`${agent.id} +no +guard +never +Nightly`));

  await Promise.all([json('agents', 'remove', agent.id), json('projects', 'remove', project.name)]);
  const [{ beings }, { projects }] = await Promise.all([json('agents'), json('projects')]);
  assert.deepEqual([beings.map(({ name }) => name), projects], [['Test agent'], []]);
});
