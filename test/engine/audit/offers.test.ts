import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SEGMENT_ROWS } from '../../../src/main/audit/index/row-set.ts';
import { command, startGate } from '../../support/gate.ts';
import { append, repeat } from './entries.ts';

async function setUp(t) {
  const served = await startGate(t);
  const project = await served.addProject();
  const agent = await served.addAgent();
  async function answerEach(resources, result = 'Allowed') {
    for (const resource of resources) {
      const checked = agent.check(command(resource));
      await served.answer((await served.waiting())[0], { result });
      await checked;
    }
  }
  const offers = async () => (await served.board('GET', '/api/audit/offers')).offers;
  return { ...served, project, agent, answerEach, offers };
}

const pushes = (count) => repeat(count, (index) => `git push origin fix-${index}`);

test('what is allowed again and again is offered as a rule, until a rule covers it', async (t) => {
  const { gate, board, project, agent, answerEach, offers, addRule } = await setUp(t);
  await answerEach(pushes(4));
  assert.deepEqual(await offers(), []);
  append(gate, ...repeat(SEGMENT_ROWS, () => ({})));
  await answerEach(pushes(2));
  const [{ scope, beingId, count }, ...others] = await offers();
  assert.deepEqual([scope.projectId, beingId, count, others], [project.id, agent.id, 6, []]);
  assert.match(scope.resourcePrefix, /^git push/);

  await addRule('CommandLine', 'git push', 'Allowed');
  assert.equal((await offers()).length, 1, 'a rule that does not reach curators settles nothing');
  await board('POST', '/api/permissions/save', { ...scope, beingId, result: 'Allowed', coversCurators: true });
  assert.deepEqual(await offers(), []);
  assert.equal((await agent.evaluate(command('git push origin another'))).result, 'Allowed');
});

test('a denial starts the count again, and a dismissed offer stays away', async (t) => {
  const { board, answerEach, offers } = await setUp(t);
  await answerEach(pushes(5));
  await answerEach(pushes(1), 'Denied');
  assert.deepEqual(await offers(), []);

  await answerEach(pushes(5));
  const [{ beingId, scope, count }] = await offers();
  assert.equal(count, 5);
  await board('POST', '/api/audit/offers/dismiss', { beingId, scope: { access: null, ...scope } });
  await answerEach(pushes(1));
  assert.deepEqual(await offers(), []);
});

test('a sensitive action is never offered', async (t) => {
  const { answerEach, offers, audit } = await setUp(t);
  await answerEach(repeat(5, () => 'git push --force origin main'));
  assert.equal((await audit('?sensitive=true')).length, 5);
  assert.deepEqual(await offers(), []);
});
