import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SEGMENT_ROWS } from '../../../src/main/audit/index/row-set.ts';
import { file, HOME, startGate } from '../../support/gate.ts';
import { append, repeat } from './entries.ts';

async function setUp(t) {
  const served = await startGate(t);
  const agent = await served.addAgent();
  async function answerEach(resources, result = 'Allowed') {
    for (const resource of resources) {
      const checked = agent.check(file(resource, 'write'));
      await served.answer((await served.waiting())[0], { result });
      await checked;
    }
  }
  const offers = async () => (await served.board('GET', '/api/audit/offers')).offers;
  return { ...served, agent, answerEach, offers };
}

const NOTES = `${HOME}/notes`;
const notes = (count) => repeat(count, (index) => `${NOTES}/day-${index}.md`);

test('what is allowed again and again is offered as a rule, until a rule covers it', async (t) => {
  const { gate, board, agent, answerEach, offers, addRule } = await setUp(t);
  await answerEach(notes(4));
  assert.deepEqual(await offers(), []);
  append(gate, ...repeat(SEGMENT_ROWS, () => ({})));
  await answerEach(notes(2));
  const [{ scope, beingId, count }, ...others] = await offers();
  assert.deepEqual([scope.resourcePrefix, scope.access, beingId, count, others], [NOTES, 'write', agent.id, 6, []]);

  await addRule('FileAccess', NOTES, 'Allowed');
  await addRule('FileAccess', NOTES, 'Allowed', { access: 'read', coversCurators: true });
  assert.equal((await offers()).length, 1, 'neither rule covers a curator’s writes');
  await board('POST', '/api/permissions/save', { ...scope, beingId, result: 'Allowed', coversCurators: true });
  assert.deepEqual(await offers(), []);
  assert.equal((await agent.evaluate(file(`${NOTES}/another.md`, 'write'))).result, 'Allowed');
});

test('a denial starts the count again, and a dismissed offer stays away', async (t) => {
  const { board, answerEach, offers } = await setUp(t);
  await answerEach(notes(5));
  await answerEach(notes(1), 'Denied');
  assert.deepEqual(await offers(), []);

  await answerEach(notes(5));
  const [{ beingId, scope, count }] = await offers();
  assert.equal(count, 5);
  await board('POST', '/api/audit/offers/dismiss', { beingId, scope: { projectId: null, ...scope } });
  await answerEach(notes(1));
  assert.deepEqual(await offers(), []);
});

test('a sensitive action is never offered, nor a scope that holds a secret', async (t) => {
  const { gate, agent, offers } = await setUp(t);
  const allowed = (resource, flags) => {
    const suggestion = { permissionType: 'CommandLine', resourcePrefix: resource, exact: true };
    const effect = { resource, suggestion, decidedBy: { source: 'default' }, opinions: [], ...flags };
    return repeat(5, () => ({ callerId: agent.id, resource, reason: 'answered', effects: [effect] }));
  };
  append(
    gate,
    ...allowed('git push --force', { sensitive: 'destroys_work' }),
    ...allowed('bash', { onceOnly: true }),
    ...allowed('deploy --password=planted'),
    ...allowed('deploy'),
  );
  assert.deepEqual(
    (await offers()).map(({ scope }) => scope.resourcePrefix),
    ['deploy'],
  );
});
