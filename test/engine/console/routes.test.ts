import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startTeam } from '../../support/access.ts';
import { SHOP, command, file, httpClient, startGate } from '../../support/gate.ts';

const RUN = command('dotnet run');

async function remember(gate, agent, result = 'Allowed') {
  const asking = agent.check(RUN);
  const { remembered } = await gate.answer((await gate.waiting())[0], { result, remember: '1h' });
  await asking;
  return remembered[0];
}

const rememberedOf = async ({ board }) => (await board('GET', '/api/remembered')).remembered;
const rulesOf = async ({ board }) => (await board('GET', '/api/permissions/list')).rules;

test('a revoked answer is asked about again', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const answer = await remember(gate, agent);
  assert.deepEqual(await rememberedOf(gate), [answer]);
  assert.equal((await agent.evaluate(RUN)).reason, 'remembered');

  await gate.board('DELETE', `/api/remembered/${answer.id}`);
  assert.equal((await agent.evaluate(RUN)).result, 'AskUser');
  assert.equal((await gate.board.raw('DELETE', `/api/remembered/${answer.id}`)).status, 404);
});

test("a member cannot revoke or keep what was remembered for another person's agent", async (t) => {
  const team = await startTeam(t);
  const member = await team.addPerson('member');
  const answer = await remember(team, await team.addAgent(), 'Denied');
  assert.equal((await member.call.raw('DELETE', `/api/remembered/${answer.id}`)).status, 404);
  assert.equal((await member.call.raw('POST', `/api/remembered/${answer.id}/keep`)).status, 403);
  assert.deepEqual(await rememberedOf(team), [answer]);
});

test('a kept answer becomes a lasting rule for that agent and that project alone', async (t) => {
  const gate = await startGate(t);
  const [agent, other] = [await gate.addAgent(), await gate.addAgent({ name: 'Other' })];
  await gate.addProject();
  const rule = await gate.board('POST', `/api/remembered/${(await remember(gate, agent)).id}/keep`);
  assert.equal(rule.expiresAt, null);
  assert.deepEqual(await rememberedOf(gate), []);
  assert.equal((await agent.evaluate(RUN)).ruleId, rule.id);
  assert.equal((await agent.evaluate({ ...RUN, cwd: '/srv/app' })).result, 'AskUser');
  assert.equal((await other.evaluate(RUN)).result, 'AskUser');
});

test('a kept deny goes above the allow that would have hidden it', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const { id } = await remember(gate, agent, 'Denied');
  await gate.addRule('CommandLine', 'dotnet', 'Allowed', { coversCurators: true });
  await gate.board('POST', `/api/remembered/${id}/keep`);
  assert.equal((await agent.evaluate(RUN)).result, 'Denied');
});

test('keys are listed without their secret, and revoked one at a time', async (t) => {
  const { addAgent, board, url } = await startGate(t);
  const agent = await addAgent();
  await addAgent({ name: 'Another' });
  const keys = '/api/agent-keys';
  const second = await board('POST', keys, { beingId: agent.id, name: 'Laptop' });
  const statusWith = async (key) => (await httpClient(url, key).raw('POST', '/api/permissions/evaluate', RUN)).status;
  assert.equal(await statusWith(second.key), 200);

  const listed = await board('GET', `${keys}?beingId=${agent.id}`);
  assert.deepEqual(
    listed.keys.map(({ lastUsedAt }) => lastUsedAt !== null),
    [false, true],
  );
  assert.ok(!JSON.stringify(listed).includes(second.key));
  await board('DELETE', `${keys}/${second.id}`);
  assert.deepEqual([await statusWith(agent.key), await statusWith(second.key)], [200, 401]);
});

test('an agent that stops being a curator loses its waiting question, and a rename leaves it so', async (t) => {
  const { addAgent, board, waiting } = await startGate(t);
  const agent = await addAgent();
  const asking = agent.check(RUN);
  await waiting();
  await board('PATCH', `/api/beings/${agent.id}`, { isCurator: false });
  assert.equal((await asking).reason, 'default_deny');
  const { name, isCurator } = await board('PATCH', `/api/beings/${agent.id}`, { name: 'Nightly' });
  assert.deepEqual([name, isCurator], ['Nightly', false]);
});

test("deleting an agent denies what it asks and takes what is its own, and nobody else's", async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  await remember(gate, agent);
  await gate.addRule('CommandLine', 'make', 'Allowed', { beingId: agent.id });
  const shared = await gate.addRule('CommandLine', 'terraform', 'Denied');
  const asking = agent.check(command('git push'));
  await gate.waiting();

  await gate.board('DELETE', `/api/beings/${agent.id}`);
  assert.equal((await asking).result, 'Denied');
  assert.deepEqual(await rememberedOf(gate), []);
  assert.deepEqual(
    (await rulesOf(gate)).map(({ id }) => id),
    [shared.id],
  );
  assert.equal((await agent.call.raw('POST', '/api/permissions/evaluate', RUN)).status, 401);
});

test("a project's level takes effect at once, survives a rename, and ends with the project", async (t) => {
  const gate = await startGate(t);
  const [agent, { id }] = [await gate.addAgent(), await gate.addProject()];
  const results = () =>
    Promise.all(['read', 'write'].map(async (access) => (await agent.evaluate(file(`${SHOP}/a.ts`, access))).result));
  assert.deepEqual(await results(), ['Allowed', 'Allowed']);
  await gate.board('PATCH', `/api/projects/${id}`, { level: 'read' });
  await gate.board('PATCH', `/api/projects/${id}`, { name: 'Store' });
  assert.deepEqual(await results(), ['Allowed', 'AskUser']);

  await remember(gate, agent);
  await gate.board('DELETE', `/api/projects/${id}`);
  assert.deepEqual(await results(), ['AskUser', 'AskUser']);
  assert.deepEqual(await rememberedOf(gate), []);
});

test('the sample request is asked and audited, and "always" leaves nothing behind', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  const sending = gate.board('POST', '/api/sample-request');
  const [question] = await gate.waiting();
  assert.equal(question.project.name, 'shop');
  assert.notDeepEqual((await gate.answer(question, { result: 'Allowed', remember: 'always' })).rules, []);

  assert.equal((await sending).reason, 'answered');
  assert.equal((await gate.audit()).find(({ kind }) => kind === 'decision').resource, question.resource);
  assert.deepEqual(await rulesOf(gate), []);
  assert.deepEqual((await gate.board('GET', '/api/beings')).beings, []);
});

test('"deny everything" ends what waits, and a bad setting changes nothing', async (t) => {
  const { addAgent, board, waiting } = await startGate(t);
  const asking = (await addAgent()).check(RUN);
  await waiting();
  const settings = await board('PUT', '/api/settings', { denyAll: true });
  assert.equal((await asking).reason, 'paused');
  assert.equal((await board.raw('PUT', '/api/settings', { denyAll: false, timeoutSeconds: 0 })).status, 400);
  assert.deepEqual(await board('GET', '/api/settings'), settings);
});

test('the port tells a stranger only that the gate runs', async (t) => {
  assert.deepEqual(await httpClient((await startGate(t)).url)('GET', '/api/status'), { running: true });
});
