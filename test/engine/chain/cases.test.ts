import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, startGate } from '../../support/gate.ts';

const load = (name) =>
  readFileSync(join(ROOT, 'test/fixtures/cases', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function misjudged(gate, agent, cases) {
  const wrong = [];
  for (const { id, rules = [], expect, permissionType, resource, access } of cases) {
    const saved = [];
    for (const rule of rules) saved.push(await gate.board('POST', '/api/permissions/save', rule));
    const { result, reason } = await agent.evaluate({ permissionType, resource, access });
    const isRight = expect === 'NotAllowed' ? result !== 'Allowed' : result === expect;
    if (!isRight || reason === 'error' || (expect === 'Denied' && rules.length > 0 && reason !== 'rule'))
      wrong.push(`${id}: ${result} (${reason})`);
    for (const rule of saved) await gate.board('DELETE', `/api/permissions/${rule.id}`);
  }
  return wrong;
}

test('rules match as the cases say', async (t) => {
  const gate = await startGate(t);
  await gate.board('PUT', '/api/policy', { packs: [] });
  assert.deepEqual(await misjudged(gate, await gate.addAgent({ isCurator: false }), load('matching.jsonl')), []);
});

test('the default policy decides as the cases say', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  assert.deepEqual(await misjudged(gate, await gate.addAgent(), load('defaults.jsonl')), []);
});
