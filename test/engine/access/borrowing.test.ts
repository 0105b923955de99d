// What one person of a team could get out of another's agent, account or machine.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BLOG, startTeam } from '../../support/access.ts';
import { SHOP, command, file, scratchFolder } from '../../support/gate.ts';
import { PASSWORD, TEAM_MODE, admitPerson, claimAccount, fromPage, signIn } from '../../support/team.ts';

const status = async ({ call }, ...request) => (await call.raw(...request)).status;

/** Has `asker` ask, and `person` answer. Returns the reply to the answer; the question is denied if it still waits. */
async function answered(team, asker, request, person, answer) {
  const asking = asker.check(request);
  const [question] = await team.waiting();
  const reply = await person.call.raw('POST', `/api/approvals/${question.id}`, { result: 'Allowed', ...answer });
  if (reply.status !== 200) await team.answer(question, { result: 'Denied' });
  await asking;
  return reply;
}

test("a run of someone else's agent cannot teach that agent an allow", async (t) => {
  const team = await startTeam(t);
  const [agent, operator] = [await team.addBeing(), await team.addPerson('operator')];
  const run = await team.startRun(agent, { by: operator.call });
  const PUSH = command('git push origin main');

  assert.equal((await answered(team, run, PUSH, operator, { remember: '30d' })).status, 403);
  assert.equal(await agent.verdict(PUSH), 'AskUser needs_approval');
  assert.equal((await answered(team, run, PUSH, operator, {})).status, 200);

  const own = await team.addBeing({ name: 'Own', by: operator.call });
  await answered(team, own, PUSH, operator, { remember: '30d' });
  assert.equal(await own.verdict(PUSH), 'Allowed remembered');
});

test('an answer by someone who may answer in one project is remembered only there', async (t) => {
  const team = await startTeam(t);
  await team.addProject({ name: 'blog', root: BLOG });
  const [agent, reviewer] = [await team.addBeing(), await team.addPerson('member')];
  await team.grant(reviewer.memberId, 'approvals:answer', { projectId: 'shop' });
  const PUSH = command('git push origin main');

  const scopes = [{ permissionType: 'CommandLine', resourcePrefix: 'git push' }];
  await answered(team, agent, PUSH, reviewer, { remember: '1h', scopes });
  assert.equal(await agent.verdict(PUSH), 'Allowed remembered');
  assert.equal(await agent.verdict({ ...PUSH, cwd: BLOG }), 'AskUser needs_approval');
});

test('a remembered answer may hold a secret, so it is shown only to those who could give it, and is never saved', async (t) => {
  const team = await startTeam(t);
  const [agent, viewer, member] = [
    await team.addBeing(),
    await team.addPerson('viewer'),
    await team.addPerson('member'),
  ];
  const line = 'deploy --password hunter2hunter2';
  const scopes = [{ permissionType: 'CommandLine', resourcePrefix: line, exact: true }];
  await answered(team, agent, command(line), { call: team.board }, { remember: 'always', scopes });

  const [{ id, resourcePrefix }] = (await team.board('GET', '/api/remembered')).remembered;
  assert.equal(resourcePrefix, line);
  for (const { call } of [viewer, member]) assert.deepEqual(await call('GET', '/api/remembered'), { remembered: [] });
  assert.deepEqual(
    await member.call.raw('DELETE', `/api/remembered/${id}`),
    await member.call.raw('DELETE', '/api/remembered/absent'),
  );
  assert.equal((await team.board.raw('POST', `/api/remembered/${id}/keep`)).status, 400);
  assert.deepEqual(await viewer.call('GET', '/api/permissions/list'), { rules: [] });
});

test("an agent's machine cannot be changed, since self-protection goes by it", async (t) => {
  const team = await startTeam(t);
  const [agent, operator] = [await team.addBeing(), await team.addPerson('operator')];
  assert.equal(await status(operator, 'PATCH', `/api/beings/${agent.id}`, { machine: { home: '/home/other' } }), 400);
  assert.equal(await agent.verdict(file(join(team.folder, 'assent.db'), 'read')), 'Denied self_protection');
});

test("only an instance admin learns what is on the gate's disk", async (t) => {
  const home = scratchFolder({ 'notes/merger/.env': 'A=1' });
  symlinkSync(join(home, 'notes/merger'), join(home, 'current'));
  const team = await startTeam(t, { home });
  await team.addBeing();
  const viewer = await team.addPerson('viewer');
  for (const request of [command('grep -r A ~/notes'), file('~/current', 'read')]) {
    const tried = async (call) => JSON.stringify(await call('POST', '/api/permissions/try', { ...request, cwd: SHOP }));
    assert.match(await tried(team.board), /merger/);
    assert.doesNotMatch(await tried(viewer.call), /merger/);
  }
  assert.deepEqual(await viewer.call('GET', '/api/clients'), { clients: [] });
});

test('a project that a person is kept out of answers as one that is absent', async (t) => {
  const team = await startTeam(t);
  const blog = await team.addProject({ name: 'blog', root: BLOG });
  const [agent, held] = [await team.addBeing(), await team.addPerson('operator')];
  await team.setMember(held.memberId, { allProjects: false });
  await team.grant(held.memberId, 'projects:work', { projectId: 'shop' });
  await team.grant(agent.id, 'projects:work', { projectId: 'blog' });
  for (const { id } of [team.shop, blog]) await team.allow('CommandLine', 'make', { projectId: id });
  const run = await team.startRun(agent, { projectId: 'blog' });
  await team.startRun(agent, { projectId: 'shop' });

  for (const list of ['projects', 'grants', 'runs', 'rules', 'permissions/list', 'rules/export']) {
    const shown = JSON.stringify(await held.call('GET', `/api/${list}`));
    assert.doesNotMatch(shown, new RegExp(`blog|${blog.id}`), list);
    assert.match(shown, new RegExp(`shop|${team.shop.id}`), list);
  }
  const attempts = (projectId, runId) =>
    Promise.all([
      held.call.raw('GET', `/api/projects/${projectId}/tool-permissions`),
      held.call.raw('POST', '/api/runs', { beingId: agent.id, projectId }),
      held.call.raw('DELETE', `/api/runs/${runId}`),
    ]);
  assert.deepEqual(await attempts(blog.id, run.id), await attempts('absent', 'absent'));
});

test("a new company is not named in another company's log", async (t) => {
  const team = await startTeam(t);
  const { id } = await team.board('POST', '/api/companies', { name: 'Acquisition' });
  assert.doesNotMatch(JSON.stringify(team.log()), /Acquisition/);
  assert.match(JSON.stringify(team.log(id)), /Acquisition/);
});

test('an instance admin cannot become the first admin, or get a key of someone who signs in', async (t) => {
  const team = await startTeam(t, { deployment: TEAM_MODE });
  const [deputy, reviewer] = [await team.addPerson('admin'), await admitPerson(team, 'Reviewer')];
  await team.board('PATCH', `/api/users/${deputy.userId}`, { isInstanceAdmin: true });
  const first = `/api/users/${team.gate.founding.userId}`;

  assert.equal(await status(deputy, 'POST', `${first}/keys`, { name: 'Spare' }), 403);
  assert.equal(await status(deputy, 'POST', `${first}/link`), 403);
  assert.equal(await status(deputy, 'POST', `/api/users/${reviewer.userId}/keys`, { name: 'Spare' }), 409);
  assert.equal(await status(deputy, 'POST', `/api/users/${reviewer.userId}/link`), 200);
});

test('someone who joins again has the role of the invitation, and none of their old grants', async (t) => {
  const team = await startTeam(t, { deployment: TEAM_MODE });
  const { userId } = await admitPerson(team, 'Reviewer');
  await team.grant(userId, 'rules:manage');
  await team.setMember(userId, { status: 'archived' });
  const again = await admitPerson(team, 'Reviewer');
  assert.equal((await again.raw('PUT', '/api/policy', { packs: [] })).status, 403);
});

test('a new password ends a link that would set another, and a wrong one is audited', async (t) => {
  const team = await startTeam(t, { deployment: TEAM_MODE });
  const [{ userId }, email] = [await team.addPerson('member'), 'member@example.com'];
  const session = await claimAccount(team, userId, email);
  const { code } = await team.board('POST', `/api/users/${userId}/link`);
  await session.call('POST', '/api/auth/password', { password: PASSWORD, newPassword: 'another long password' });
  assert.equal((await fromPage(team.url, '/api/auth/link', { code })).status, 404);

  assert.equal((await signIn(team, email)).status, 401);
  assert.partialDeepStrictEqual(team.log()[0], { kind: 'refusal', callerId: userId, reason: 'unauthenticated' });
  assert.doesNotMatch(JSON.stringify(team.log()), /long (enough )?password/);
});
