import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { SEGMENT_ROWS } from '../../../src/main/audit/index/row-set.ts';
import { DAY } from '../../../src/shared/time.ts';
import { startGate, until } from '../../support/gate.ts';
import { append, repeat, resourcesOf } from './entries.ts';

const aged = (days, resource) => ({ at: Date.now() - days * DAY, resource });

test('nothing is pruned until a retention is set; then what is older goes, and that is recorded', async (t) => {
  const { gate, board, audit } = await startGate(t);
  const total = async (query) => (await board('GET', `/api/audit/chart?${query}`)).total;
  append(
    gate,
    aged(-400, 'from a clock that ran ahead'),
    ...repeat(SEGMENT_ROWS + 500, (index) => aged(4000, `bygone-${index}`)),
    aged(29, 'recent'),
    aged(31, 'bygone-last'),
  );
  await board('PUT', '/api/settings', { sound: true });
  await until(() => gate.store.get('SELECT 1 FROM audit_segments'), 'the upkeep');
  assert.equal(await total('q=bygone'), SEGMENT_ROWS + 501);

  await board('PUT', '/api/settings', { retentionDays: 30 });
  await until(async () => (await total('q=bygone')) === 0);
  assert.deepEqual(resourcesOf(await audit()), ['recent', 'from a clock that ran ahead']);
  const records = await audit('?kind=change&agent=assent');
  assert.deepEqual(
    records.map(({ details }) => JSON.parse(details).retentionDays),
    [30],
  );

  await gate.close();
  assert.ok(!readFileSync(gate.folder.database, 'latin1').includes('bygone'));
});

test('what expired while the gate was stopped goes when it starts, and no id is used again', async (t) => {
  const first = await startGate(t);
  await first.board('PUT', '/api/settings', { retentionDays: 7 });
  first.gate.store.run('DELETE FROM audit');
  append(first.gate, aged(9, 'older'), aged(8, 'old'));
  const { last } = first.gate.store.get('SELECT max(id) AS last FROM audit');
  await first.gate.close();

  const { audit } = await startGate(t, { folder: first.folder, boardKey: first.boardKey });
  await until(async () => (await audit()).length === 0);
  assert.ok((await audit('?kind=change'))[0].id > last);
});
