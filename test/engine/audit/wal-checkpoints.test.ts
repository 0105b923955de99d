import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { test } from 'node:test';
import { ENTRIES_A_CHECKPOINT } from '../../../src/main/audit/wal-checkpoints.ts';
import { command, startGate, until } from '../../support/gate.ts';

test('a run of decisions is copied from the write-ahead log into the database, and all are kept', async (t) => {
  const { gate, addAgent, audit } = await startGate(t);
  const agent = await addAgent({ isCurator: false });
  const sizeNow = () => statSync(gate.folder.database).size;
  const before = sizeNow();
  for (let round = 0; round < ENTRIES_A_CHECKPOINT; round++) await agent.check(command(`make target-${round}`));

  await until(() => sizeNow() > before, 'the checkpoint');
  await agent.check(command('make last'));
  assert.equal((await audit('?kind=decision&limit=1000')).length, ENTRIES_A_CHECKPOINT + 1);
});
