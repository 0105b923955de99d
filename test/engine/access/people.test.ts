import assert from 'node:assert/strict';
import { test } from 'node:test';
import { send } from '../../../src/cli/transport.ts';
import { BLOG, NOTES, data, startTeam } from '../../support/access.ts';
import { SHOP, command, file } from '../../support/gate.ts';

const READ = file(`${SHOP}/README.md`, 'read');
const status = async ({ call }, ...request) => (await call.raw(...request)).status;
const shownTo = async ({ call }) => (await call('GET', '/api/approvals')).approvals.length;

test("a private resource is reached only for its owner: the task's assigner, else the key's person, else the default", async (t) => {
  const team = await startTeam(t);
  const reviewer = await team.addPerson('operator', { name: 'Reviewer' });
  await team.allow('DataAccess', 'mail');
  await team.allow('FileAccess', NOTES);
  for (const [permissionType, resourcePrefix] of [
    ['DataAccess', 'mail/reviewer'],
    ['FileAccess', `${NOTES}/reviewer`],
  ]) {
    await team.board('POST', '/api/private-resources', { permissionType, resourcePrefix, ownerId: reviewer.userId });
  }
  await team.allow('CommandLine', 'summarize');
  const INBOX = data('mail/reviewer/inbox');
  const agent = await team.addBeing();
  assert.equal(await agent.verdict(data('mail/shared')), 'Allowed rule');
  assert.equal(await agent.verdict(INBOX), 'Denied private_resource');
  assert.equal(await agent.verdict(command(`summarize ${NOTES}/reviewer/a.md`)), 'Denied private_resource');
  assert.equal(await agent.verdict(command(`grep -r salary ${NOTES}`)), 'Denied private_resource');
  assert.equal(await (await team.startRun(agent, { by: reviewer.call })).verdict(INBOX), 'Allowed rule');

  const task = await team.addTask('Triage', { assigneeId: agent.id, tools: ['mail'] }, reviewer.call);
  const bridge = await team.scopedKey(agent, { kind: 'task_bridge', taskId: task.id });
  assert.equal(await bridge.verdict(INBOX), 'Allowed rule');
  await team.board('PATCH', `/api/tasks/${task.id}`, { folders: [NOTES] });
  assert.equal(await bridge.verdict(INBOX), 'Denied private_resource', 'whoever widens a task answers for it');

  const shared = await team.scopedKey(agent, undefined, { forCompany: true });
  const setDefault = (person) =>
    team.board('PATCH', `/api/companies/${team.gate.founding.companyId}`, { defaultResponsibleUserId: person });
  assert.equal(await shared.verdict(INBOX), 'Denied private_resource');
  await setDefault(reviewer.userId);
  assert.equal(await shared.verdict(INBOX), 'Allowed rule');
  await setDefault(null);
  assert.equal(await shared.verdict(INBOX), 'Denied no_responsible_user');
});

test('an agent can do only what its person may, and with nobody active its run records that', async (t) => {
  const team = await startTeam(t);
  await team.addProject({ name: 'blog', root: BLOG });
  const person = await team.addPerson('operator');
  const run = await team.startRun(await team.addBeing(), { by: person.call });

  await team.setMember(person.memberId, { role: 'viewer', allProjects: false });
  await team.grant(person.memberId, 'projects:work', { projectId: 'shop' });
  assert.equal(await run.verdict(READ), 'Allowed policy');
  assert.equal(await run.verdict(file(`${SHOP}/a.ts`, 'write')), 'Denied responsible_user');
  assert.equal(await run.verdict(file(`${BLOG}/a.md`, 'read')), 'Denied responsible_user');

  await team.setMember(person.memberId, { status: 'suspended' });
  assert.partialDeepStrictEqual(await run.check(READ), {
    result: 'Denied',
    reason: 'no_responsible_user',
    stage: 'authorize',
  });
  await team.board('DELETE', `/api/runs/${run.id}`);
  assert.equal((await team.board('GET', '/api/runs')).runs[0].outcome, 'no_responsible_user');
});

test('nobody gives out, or borrows, more than they have', async (t) => {
  const team = await startTeam(t);
  const [admin, operator] = [await team.addPerson('admin'), await team.addPerson('operator')];
  const agent = await team.addBeing();
  const task = await team.addTask('Owned', { assigneeId: agent.id });
  const scope = { kind: 'task_bridge', taskId: task.id };
  for (const [who, ...request] of [
    [admin, 'PATCH', `/api/members/${admin.memberId}`, { role: 'owner' }],
    [admin, 'PATCH', '/api/members/Owner', { status: 'suspended' }],
    [admin, 'POST', '/api/members', { name: 'Friend', role: 'owner' }],
    [admin, 'POST', '/api/members', { userId: 'nobody' }],
    [operator, 'POST', '/api/runs', { beingId: agent.id, scope }],
    [operator, 'POST', '/api/agent-keys', { beingId: agent.id, name: 'x', scope }],
    [operator, 'POST', '/api/agent-keys', { beingId: agent.id, name: 'x', forCompany: true }],
    [operator, 'POST', '/api/tasks', { name: 'Wider', parentId: task.id, folders: [NOTES] }],
  ]) {
    const before = team.log().length;
    assert.equal(await status(who, ...request), 403, JSON.stringify(request));
    assert.deepEqual(
      team
        .log()
        .slice(0, -before)
        .map(({ kind }) => kind),
      ['refusal'],
      JSON.stringify(request),
    );
  }

  await team.board('POST', '/api/private-resources', { permissionType: 'FileAccess', resourcePrefix: SHOP });
  const { key } = await operator.call('POST', '/api/agent-keys', { beingId: agent.id, name: 'Borrowed' });
  assert.equal(await agent.verdict(READ), 'Allowed policy');
  assert.equal(await team.holding(key).verdict(READ), 'Denied private_resource');

  await assert.rejects(team.setMember('Owner', { role: 'admin' }), /409.*one active owner/);
  await assert.rejects(team.setMember(agent.id, { role: 'admin' }), /400.*member or a viewer/);
  await assert.rejects(team.grant(agent.id, 'approvals:answer'), /400.*cannot be granted to an agent/);
});

test('a question goes to its responsible person, to admins and to those granted it, and to no viewer', async (t) => {
  const team = await startTeam(t);
  const blog = await team.addProject({ name: 'blog', root: BLOG });
  const [responsible, colleague, viewer] = [
    await team.addPerson('operator'),
    await team.addPerson('member'),
    await team.addPerson('viewer'),
  ];
  await team.grant(viewer.memberId, 'approvals:answer');
  await team.grant(colleague.memberId, 'approvals:answer', { projectId: blog.id });
  const pending = (await team.addBeing({ by: responsible.call })).check(command('dotnet run'));
  const [{ id, responsibleUserId }] = await team.waiting();
  const answer = (who, body) => status(who, 'POST', `/api/approvals/${id}`, { result: 'Allowed', ...body });

  assert.equal(responsibleUserId, responsible.userId);
  assert.deepEqual([await shownTo(responsible), await shownTo(colleague), await shownTo(viewer)], [1, 0, 0]);
  assert.deepEqual([await answer(colleague), await answer(viewer)], [404, 403]);
  assert.equal(await answer(responsible, { remember: 'always' }), 403, 'a rule takes the right to keep rules');
  await team.grant(colleague.memberId, 'approvals:answer', { projectId: team.shop.id });
  assert.equal(await answer(colleague), 200);
  assert.equal((await pending).result, 'Allowed');
  assert.equal(team.log()[0].answeredBy.id, colleague.userId);
});

test('a keyless call is confirmed only by someone who may make it, and never by another keyless call', async (t) => {
  const team = await startTeam(t);
  const [approver, admin] = [await team.addPerson('member'), await team.addPerson('admin')];
  await team.grant(approver.memberId, 'approvals:answer');
  const keyless = (method, path, body) =>
    send({ socket: team.gate.folder.socket }, { method, path, body, headers: { 'x-assent-confirm': '1' } });
  const pending = keyless('POST', '/api/members', { name: 'Newcomer' });
  const [{ id }] = await team.waiting();
  assert.equal(await status(approver, 'POST', `/api/approvals/${id}`, { result: 'Allowed' }), 404);

  const chained = keyless('POST', `/api/approvals/${id}`, { result: 'Allowed' });
  await team.answer((await team.waiting(2))[1], { result: 'Allowed' });
  assert.equal((await chained).status, 403);

  await admin.call('POST', `/api/approvals/${id}`, { result: 'Allowed' });
  assert.equal((await pending).status, 200);
  assert.partialDeepStrictEqual(team.log()[0], { kind: 'change', callerId: admin.userId });
});

test("a thing's id finds it in any of the caller's companies", async (t) => {
  const team = await startTeam(t);
  const { id: companyId } = await team.board('POST', '/api/companies', { name: 'Client work' });
  const agent = await team.addBeing({ companyId });
  const rule = await team.allow('FileAccess', NOTES, { beingId: agent.id });
  const run = await team.startRun(agent);
  assert.equal(await run.verdict(file(`${NOTES}/a`, 'read')), 'Allowed rule');
  assert.equal(await (await team.addBeing()).verdict(file(`${NOTES}/a`, 'read')), 'AskUser needs_approval');

  const pending = run.check(command('dotnet run'));
  const [question] = await team.waiting();
  assert.deepEqual((await team.board('GET', '/api/approvals?companyId=Personal')).approvals, []);
  await team.answer(question, { result: 'Allowed' });
  assert.equal((await pending).result, 'Allowed');
  await team.board('DELETE', `/api/permissions/${rule.id}`);
  await team.board('DELETE', `/api/runs/${run.id}`);
  assert.equal(team.log(companyId)[0].explanation, 'End a run');
});

test('changes, refusals and secret access are audited, and no credential is', async (t) => {
  const team = await startTeam(t);
  const person = await team.addPerson('member');
  const agent = await team.addBeing();
  const [run, key] = [await team.startRun(agent, { trustPreset: 'low_trust_review' }), await team.scopedKey(agent)];
  await team.allow('CommandLine', 'deploy --token=hunter2hunter2');
  await team.board('DELETE', `/api/grants/${(await team.grant(person.memberId, 'runs:manage')).id}`);
  await team.setMember(person.memberId, { role: 'viewer' });
  await team.board('DELETE', `/api/agent-keys/${key.id}`);
  await person.call.raw('POST', `/api/runs?token=${run.token}`, { beingId: agent.id });
  await run.check(file(`${SHOP}/.env`, 'read'));

  const [secret, refusal, ...changes] = team.log();
  assert.partialDeepStrictEqual(secret, { kind: 'decision', reason: 'low_trust', sensitive: 1, runId: run.id });
  assert.partialDeepStrictEqual(refusal, { kind: 'refusal', reason: 'not_permitted', callerId: person.userId });
  assert.deepEqual(
    changes.reverse().map(({ resource }) => resource.replace(/\/[\da-f-]{32,}/, '/ID')),
    [
      'POST /api/projects',
      'POST /api/members',
      'POST /api/users/ID/keys',
      'POST /api/beings',
      'POST /api/runs',
      'POST /api/agent-keys',
      'POST /api/permissions/save',
      'POST /api/grants',
      'DELETE /api/grants/ID',
      'PATCH /api/members/ID',
      'DELETE /api/agent-keys/ID',
    ],
  );
  const stored = JSON.stringify(team.log());
  for (const text of [person.credential, agent.key, key.key, run.token, run.renewalKey, 'hunter2'])
    assert.ok(!stored.includes(text));
});
