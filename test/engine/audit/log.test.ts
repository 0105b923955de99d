import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { SEGMENT_ROWS } from '../../../src/main/audit/index/row-set.ts';
import { command, network, startGate } from '../../support/gate.ts';
import { append, repeat, startExport } from './entries.ts';

test('planted secrets reach neither the data folder nor an export', async (t) => {
  const served = await startGate(t);
  const { gate, board, folder, addAgent, waiting, answer } = served;
  await board('PUT', '/api/policy', { packs: [] });
  const agent = await addAgent();
  const requests = [
    command('curl -H "Authorization: Bearer planted0one0secret" https://api.example.com'),
    command('deploy --password=planted0two'),
    command('API_KEY=planted0three ./release'),
    command(`release ghp_planted0four${'a'.repeat(24)}`),
    command('psql postgres://shop:planted0five@db.example.com/shop'),
    network('https://api.example.com/orders?token=planted0six'),
    network('https://hooks.slack.com/services/T000/B000/planted0seven', 'write'),
  ];
  for (const request of requests) {
    const checked = agent.check(request);
    await answer((await waiting())[0], { result: 'Allowed', message: 'Next time use token=planted0note' });
    assert.equal((await checked).result, 'Allowed');
  }
  append(gate, ...repeat(SEGMENT_ROWS, () => ({})));

  for (const format of ['jsonl', 'csv']) {
    const reply = await (await startExport(served, { format, kind: 'all' })).text();
    assert.match(reply, /deploy --password=\[redacted\]/);
    assert.doesNotMatch(reply, /planted0/);
  }
  assert.ok(gate.store.get('SELECT 1 FROM audit_segments'));
  for (const file of readdirSync(folder, { withFileTypes: true }).filter((each) => each.isFile())) {
    assert.equal(/.{0,80}planted0.{0,20}/.exec(readFileSync(join(folder, file.name), 'latin1'))?.[0], undefined);
  }
});

test('a secret that earlier patterns let into the log is not shown, exported or found', async (t) => {
  const served = await startGate(t);
  const { gate, audit } = served;
  append(gate, ...repeat(SEGMENT_ROWS + 1, () => ({})));
  const rest = JSON.stringify({ callerName: 'Agent', explanation: '', cwd: '/srv/planted0secret' });
  const store = (resource) => gate.store.run('UPDATE audit SET resource = ?, rest = ? WHERE id = 1', resource, rest);
  // Without its label the word is indexed, as it was by a version that did not know the label.
  store('mongodump planted0secret');
  assert.equal((await audit('?q=planted0')).length, 1);
  store('mongodump -p planted0secret');
  gate.store.run(`DELETE FROM audit_segment_parts WHERE name LIKE 'redaction%'`);

  assert.deepEqual(await audit('?q=planted0'), []);
  assert.partialDeepStrictEqual(await audit('?q=mongodump'), [
    { resource: 'mongodump -p [redacted]', cwd: '/srv/[redacted]' },
  ]);
  assert.doesNotMatch(await (await startExport(served, { format: 'jsonl' })).text(), /planted0|redaction/);
});

test('a decision that cannot be recorded is a denial', async (t) => {
  const { gate, addAgent, addRule, audit } = await startGate(t);
  const agent = await addAgent({ isCurator: false });
  await addRule('CommandLine', 'deploy', 'Allowed');
  gate.store.db.exec(`CREATE TEMP TRIGGER broken BEFORE INSERT ON audit BEGIN SELECT RAISE(FAIL, 'disk full'); END`);
  const { result, reason, explanation } = await agent.check(command('deploy'));
  assert.deepEqual([result, reason], ['Denied', 'error']);
  assert.match(explanation, /audit log.*disk full/);

  gate.store.db.exec('DROP TRIGGER broken');
  assert.equal((await agent.check(command('deploy'))).result, 'Allowed');
  assert.equal((await audit()).length, 1);
});
