import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { command, file, scratchFolder, SHOP, startGate } from '../../support/gate.ts';

const rule = (resourcePrefix, result, rest = {}) => ({
  permissionType: 'CommandLine',
  resourcePrefix,
  result,
  ...rest,
});
const prefixes = async ({ board }) => (await board('GET', '/api/rules')).rules.map((each) => each.resourcePrefix);

test('the editor puts a deny above the allow it overlaps, and save appends', async (t) => {
  const gate = await startGate(t);
  await gate.addRule('CommandLine', 'make', 'Allowed');
  await gate.addRule('CommandLine', 'dotnet', 'Allowed');
  await gate.addRule('CommandLine', 'dotnet publish', 'Denied');
  assert.equal((await gate.board('POST', '/api/rules', rule('dotnet run', 'Denied'))).position, 2);
  assert.deepEqual(await prefixes(gate), ['make', 'dotnet run', 'dotnet', 'dotnet publish']);
});

test('an allow edited into a deny moves up, and a deny keeps its place under an exception', async (t) => {
  const gate = await startGate(t);
  await gate.addRule('CommandLine', 'dotnet run', 'Allowed');
  const deny = await gate.addRule('CommandLine', 'dotnet', 'Denied');
  const turned = await gate.addRule('CommandLine', 'dotnet run --prod', 'Allowed');
  await gate.board('PATCH', `/api/rules/${deny.id}`, { description: 'Only running' });
  await gate.board('PATCH', `/api/rules/${turned.id}`, { result: 'Denied' });
  assert.deepEqual(await prefixes(gate), ['dotnet run --prod', 'dotnet run', 'dotnet']);
});

test('switching off and moving take effect at once, and a bad edit changes nothing', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ isCurator: false });
  const allow = await gate.addRule('CommandLine', 'dotnet', 'Allowed');
  const deny = await gate.addRule('CommandLine', 'dotnet run', 'Denied');
  const decidingRule = async () => (await agent.evaluate(command('dotnet run'))).ruleId;
  assert.equal(await decidingRule(), allow.id);
  await gate.board('POST', `/api/rules/${allow.id}/move`, { position: 99 });
  assert.equal(await decidingRule(), deny.id);
  assert.equal((await gate.board.raw('PATCH', `/api/rules/${deny.id}`, { resourcePrefix: 'a && b' })).status, 400);
  assert.equal(await decidingRule(), deny.id);
  await gate.board('PATCH', `/api/rules/${deny.id}`, { enabled: false });
  assert.equal(await decidingRule(), allow.id);
});

test('undo brings a rule back with its place, id and counts, once', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ isCurator: false });
  await gate.addRule('CommandLine', 'first', 'Allowed');
  const { id } = await gate.addRule('CommandLine', 'dotnet run', 'Allowed', { beingId: agent.id });
  await gate.addRule('CommandLine', 'last', 'Allowed');
  await agent.check(command('dotnet run'));
  const before = await gate.board('GET', '/api/rules');
  assert.equal(before.rules[1].hits, 1);

  const deleted = await gate.board('DELETE', `/api/rules/${id}`);
  assert.deepEqual(await prefixes(gate), ['first', 'last']);
  await gate.board('POST', '/api/rules/restore', deleted);
  assert.deepEqual(await gate.board('GET', '/api/rules'), before);
  assert.equal((await gate.board.raw('POST', '/api/rules/restore', deleted)).status, 409);
});

test('a hit counts at once, in a rule that is deleted and after a restart', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ isCurator: false });
  const kept = await gate.addRule('CommandLine', 'dotnet run', 'Allowed');
  const deleted = await gate.addRule('CommandLine', 'dotnet build', 'Allowed');
  await agent.check(command('dotnet build'));
  await gate.board('POST', '/api/rules/restore', await gate.board('DELETE', `/api/rules/${deleted.id}`));
  for (let count = 0; count < 3; count++) await agent.check(command('dotnet run'));
  await gate.gate.close();

  const again = await startGate(t, { folder: gate.folder, boardKey: gate.boardKey });
  const { rules } = await again.board('GET', '/api/rules');
  assert.deepEqual(Object.fromEntries(rules.map(({ id, hits }) => [id, hits])), { [kept.id]: 3, [deleted.id]: 1 });
  assert.ok(rules.every(({ lastUsedAt }) => lastUsedAt));
});

test('editing an allow does not follow a link that has appeared at its path', async (t) => {
  const gate = await startGate(t);
  const folder = scratchFolder();
  const { id } = await gate.addRule('FileAccess', `${folder}/cache`, 'Allowed');
  mkdirSync(`${folder}/private`);
  symlinkSync(`${folder}/private`, `${folder}/cache`);
  const edited = await gate.board('PATCH', `/api/rules/${id}`, { description: 'Cache' });
  assert.equal(edited.resourcePrefix, `${folder}/cache`);
});

test('a preview names the decisions that would turn, and stores nothing', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ isCurator: false });
  const allow = await gate.addRule('CommandLine', 'dotnet', 'Allowed');
  for (const line of ['dotnet run', 'dotnet build', 'dotnet run', 'deploy now']) await agent.check(command(line));
  const turnsOf = ({ turned }) => turned.map(({ resource, times, before, after }) => [resource, times, before, after]);

  const added = await gate.board('POST', '/api/rules/preview', { rule: rule('dotnet run', 'Denied') });
  assert.deepEqual(turnsOf(added), [['dotnet run', 2, 'Allowed', 'Denied']]);
  assert.deepEqual([added.examined, added.position, added.placedAbove.id], [4, 1, allow.id]);

  const edited = await gate.board('POST', '/api/rules/preview', { id: allow.id, rule: rule('deploy', 'Allowed') });
  assert.deepEqual(turnsOf(edited), [
    ['deploy now', 1, 'Denied', 'Allowed'],
    ['dotnet run', 2, 'Allowed', 'Denied'],
    ['dotnet build', 1, 'Allowed', 'Denied'],
  ]);
  assert.equal((await gate.audit()).length, 4);
  assert.deepEqual(
    (await gate.board('GET', '/api/rules')).rules.map(({ hits }) => hits),
    [3],
  );
});

test('trying a request asks nobody and records nothing, even under an unsaved script', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  const agent = await gate.addAgent({ name: 'Editor' });
  const { drafts, ...tried } = await gate.board('POST', '/api/permissions/try', {
    ...command('dotnet run'),
    cwd: SHOP,
    agent: 'editor',
  });
  assert.deepEqual(tried, await agent.evaluate(command('dotnet run')));
  assert.equal(tried.result, 'AskUser');
  assert.equal(drafts[0].allow.resourcePrefix, 'dotnet run');

  const read = { ...file(`${SHOP}/a.txt`, 'read'), cwd: SHOP };
  const script = 'function decide() { return "Denied"; }';
  assert.equal((await gate.board('POST', '/api/policy/try', { ...read, script })).result, 'Denied');
  assert.equal((await gate.board('POST', '/api/permissions/try', read)).result, 'Allowed');
  assert.deepEqual([await gate.audit(), (await gate.board('GET', '/api/approvals')).approvals], [[], []]);
  assert.equal((await agent.call.raw('POST', '/api/permissions/try', read)).status, 403);
});

test('a proposed rule is saved only when a person accepts it, and each ending is audited', async (t) => {
  const gate = await startGate(t);
  const [curator, worker] = [await gate.addAgent(), await gate.addAgent({ isCurator: false })];
  const proposal = { ...rule('dotnet run', 'Allowed'), claim: 'I run it often' };
  const propose = (agent, options) => agent.call('POST', '/api/permissions/propose', proposal, options);
  assert.equal((await propose(worker)).result, 'Denied');

  const hangUp = new AbortController();
  const withdrawn = propose(curator, { signal: hangUp.signal });
  await gate.waiting();
  hangUp.abort();
  await assert.rejects(withdrawn);
  await gate.waiting(0);

  for (const result of ['Denied', 'Allowed']) {
    const proposing = propose(curator);
    const [question] = await gate.waiting();
    assert.deepEqual([question.kind, question.claim, await prefixes(gate)], ['proposal', proposal.claim, []]);
    await gate.answer(question, { result });
    assert.equal((await proposing).result, result);
  }
  assert.deepEqual(
    (await gate.audit()).map(({ reason }) => reason),
    ['answered', 'answered', 'cancelled', 'wrong_actor'],
  );
  assert.equal((await curator.evaluate(command('dotnet run'))).reason, 'rule');
});
