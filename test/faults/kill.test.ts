import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { SHOP, command, httpClient } from '../support/gate.ts';
import { exportedLog, prefixesIn, serveBuilt, withDatabase } from './support.ts';

const KILLS = 100;
/** Data folders that take their share of the kills side by side, since most of a round is Node starting. */
const LANES = 2;
const CALLERS = 4;

/** Keeps calls in flight, and kills the gate the moment that the `last` reply arrives. */
async function loadUntilKilled(gate, agentKey, round, received) {
  const agent = httpClient(gate.url, agentKey);
  const last = 3 + ((round * 7) % 30);
  let [sent, replies] = [0, 0];
  async function call(name) {
    if (sent % 4 === 0) {
      await gate.addRule('CommandLine', `saved ${name}`, 'Denied');
      received.rules.push(`saved ${name}`);
    } else {
      const resource = `${sent % 2 ? 'dotnet' : 'unknown'} ${name}`;
      const { result } = await agent('POST', '/api/permissions/check', { ...command(resource), cwd: SHOP });
      received.decisions.push(`${result} ${resource}`);
    }
    if (++replies === last) gate.child.kill('SIGKILL');
  }
  async function caller() {
    try {
      for (;;) await call(`${round}-${sent++}`);
    } catch (error) {
      if (!gate.child.killed) throw error;
    }
  }
  await Promise.all(Array.from({ length: CALLERS }, caller));
  assert.deepEqual(await gate.stop('SIGKILL'), [null, 'SIGKILL']);
}

async function lane(t) {
  let gate = await serveBuilt(t);
  const { env, boardKey } = gate;
  const { key } = await gate.addAgent({ isCurator: false });
  await gate.addRule('CommandLine', 'dotnet', 'Allowed');
  const received = { decisions: [], rules: [] };
  for (let round = 0; round < KILLS / LANES; round++) {
    await loadUntilKilled(gate, key, round, received);
    gate = await serveBuilt(t, { env, boardKey });
  }

  const exported = (await exportedLog(gate, 'jsonl')).trim().split('\n');
  const entries = exported.map((line) => JSON.parse(line));
  const logged = new Set(entries.map(({ result, resource }) => `${result} ${resource}`));
  const saved = new Set(await prefixesIn(gate));
  assert.deepEqual(
    received.decisions.filter((decision) => !logged.has(decision)),
    [],
  );
  assert.deepEqual(
    received.rules.filter((rule) => !saved.has(rule)),
    [],
  );
  assert.equal(entries.filter(({ explanation }) => explanation === 'Add a rule').length, saved.size);
  const { rules } = await gate.board('GET', '/api/rules');
  const counted = rules.find(({ resourcePrefix }) => resourcePrefix === 'dotnet');
  assert.equal(counted.hits, entries.filter(({ ruleId }) => ruleId === counted.id).length);
  await gate.stop();
  const database = join(env.ASSENT_HOME, 'assent.db');
  assert.equal(
    withDatabase(database, (db) => db.pragma('integrity_check', { simple: true })),
    'ok',
  );
  t.diagnostic(`${received.decisions.length} decisions and ${received.rules.length} rules were received, and kept`);
}

test(`${KILLS} kills under load lose no decision that was received and no rule that was saved`, async (t) => {
  await Promise.all(Array.from({ length: LANES }, () => lane(t)));
});
