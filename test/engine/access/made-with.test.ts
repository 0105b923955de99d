import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { command, httpClient, startGate } from '../../support/gate.ts';

const labels = (made) => made.map(({ kind, holder, name }) => `${kind} ${holder} ${name}`.trim()).sort();
const statusOf = async (url, key) =>
  (await httpClient(url, key).raw('POST', '/api/permissions/evaluate', command('ls'))).status;

test('revoking a board key lists what it made at any depth, and ends it when asked', async (t) => {
  const { url, board, boardKey, addAgent, audit } = await startGate(t, { deployment: { mode: 'authenticated' } });
  const other = await addAgent({ name: 'Other' });
  const leaked = await board('POST', '/api/keys', { name: 'Leaked' });
  const child = await httpClient(url, leaked.key)('POST', '/api/keys', { name: 'Child' });
  const asChild = httpClient(url, child.key);
  const spare = await asChild('POST', '/api/keys', { name: 'Spare' });
  const agent = await asChild('POST', '/api/beings', { name: 'Builder', isCurator: false });
  const scoped = await asChild('POST', '/api/agent-keys', { beingId: other.id, name: 'Extra' });
  const run = await asChild('POST', '/api/runs', { beingId: other.id });
  await asChild('POST', '/api/invitations', { role: 'member', label: 'Reviewer' });
  await board('DELETE', `/api/keys/${child.id}`);

  const { made } = await board('GET', `/api/keys/${leaked.id}/made`);
  assert.deepEqual(labels(made), [
    'agent_key Builder First key',
    'agent_key Other Extra',
    'board_key Owner Spare',
    'invitation Owner Reviewer',
    'run Other',
  ]);
  const env = scratchEnvironment({ ASSENT_URL: url, ASSENT_BOARD_KEY: boardKey });
  assert.match(
    (await runCli(['board-keys', 'revoke', leaked.id], { env })).stdout,
    /still work[^]*Spare[^]*--end-made/,
  );
  assert.deepEqual([await statusOf(url, leaked.key), await statusOf(url, agent.key)], [401, 200]);

  assert.match((await runCli(['board-keys', 'revoke', leaked.id, '--end-made'], { env })).stdout, /ended too/);
  for (const key of [spare.key, agent.key, scoped.key, run.token]) assert.equal(await statusOf(url, key), 401);
  assert.equal(await statusOf(url, other.key), 200);
  assert.deepEqual((await board('GET', '/api/invitations')).invitations, []);
  assert.deepEqual(labels(JSON.parse((await audit('?kind=change'))[0].details).ended), labels(made));
});

test("a person cannot see or end another person's keys through their own", async (t) => {
  const { url, board } = await startGate(t);
  const people = [];
  for (const name of ['Former admin', 'Reviewer'])
    people.push((await board('POST', '/api/members', { name, role: 'member' })).principalId);
  const own = await board('POST', `/api/users/${people[0]}/keys`, { name: 'Laptop' });
  const asFormer = httpClient(url, own.key);
  await board('PATCH', `/api/users/${people[0]}`, { isInstanceAdmin: true });
  const given = await asFormer('POST', `/api/users/${people[1]}/keys`, { name: 'Given' });
  assert.deepEqual(labels((await asFormer('GET', `/api/keys/${own.id}/made`)).made), ['board_key Reviewer Given']);
  assert.equal((await asFormer.raw('GET', `/api/keys/${given.id}/made`)).status, 404);

  await board('PATCH', `/api/users/${people[0]}`, { isInstanceAdmin: false });
  assert.deepEqual((await asFormer('POST', `/api/keys/${own.id}/revoke`, { endMade: true })).ended, []);
  assert.equal((await httpClient(url, given.key).raw('GET', '/api/keys')).status, 200);
});
