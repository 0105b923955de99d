import assert from 'node:assert/strict';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { command, httpClient, scratchFolder, startGate } from '../support/gate.ts';
import { assent, backupsIn, digestOf, prefixesIn, usedFolder } from './support.ts';

test('a backup that is made under load restores elsewhere, with its keys and tokens', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ isCurator: false });
  const { token } = await gate.board('POST', '/api/runs', { beingId: agent.id });
  await gate.addRule('CommandLine', 'dotnet', 'Allowed');
  const file = join(scratchFolder(), 'my backup.db');
  let outcome;
  void assent(gate.folder, ['backup', file], { ASSENT_BOARD_KEY: gate.boardKey }).then((ended) => (outcome = ended));
  while (!outcome) assert.equal((await agent.check(command('dotnet run'))).result, 'Allowed');
  assert.deepEqual(outcome, { code: 0, stdout: `Saved ${file}\n`, stderr: '' });
  assert.deepEqual([statSync(file).mode & 0o777, readdirSync(dirname(file))], [0o600, ['my backup.db']]);

  const folder = join(scratchFolder(), 'new');
  assert.equal((await assent(folder, ['restore', file])).code, 0);
  assert.equal(statSync(join(folder, 'assent.db')).mode & 0o777, 0o600);
  const restored = await startGate(t, { folder, boardKey: gate.boardKey });
  assert.equal((await restored.audit('?kind=change'))[0].explanation, 'Restore a backup');
  assert.equal((await restored.audit())[0].resource, 'dotnet run');
  for (const credential of [agent.key, token]) {
    const call = httpClient(restored.url, credential);
    assert.equal((await call('POST', '/api/permissions/check', command('dotnet run'))).result, 'Allowed');
  }
});

test('a restore waits for the gate to quit, and can itself be undone', async (t) => {
  const { folder, boardKey } = await usedFolder(t);
  await assent(folder, ['backup']);
  const [backup] = backupsIn(folder);
  const running = await startGate(t, { folder, boardKey });
  await running.addRule('CommandLine', 'later', 'Denied');
  assert.match((await assent(folder, ['restore', backup])).stderr, /already running .* Quit it first/);
  await running.gate.close();

  const { stdout } = await assent(folder, ['restore', backup]);
  const restored = await startGate(t, { folder, boardKey });
  assert.deepEqual(await prefixesIn(restored), ['terraform destroy']);
  await restored.gate.close();
  await assent(folder, ['restore', /kept as (.*)/.exec(stdout)[1]]);
  assert.deepEqual(await prefixesIn(await startGate(t, { folder, boardKey })), ['terraform destroy', 'later']);
});

test('a backup is administrative, and overwrites nothing', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  for (const line of ['assent backup /tmp/copy.db', 'assent restore /tmp/copy.db'])
    assert.equal((await agent.check(command(line))).reason, 'self_protection');
  assert.equal((await agent.call.raw('POST', '/api/backups', {})).status, 403);

  const file = join(scratchFolder(), 'taken.db');
  assert.equal((await gate.board.raw('POST', '/api/backups', { file })).status, 400);
  writeFileSync(file, 'mine');
  const before = digestOf(file);
  const unconfirmed = assent(gate.folder, ['backup', file]);
  await gate.answer((await gate.waiting())[0], { result: 'Allowed' });
  assert.match((await unconfirmed).stderr, /exists\. Choose another name/);
  assert.equal(digestOf(file), before);
});
