import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BLOG, startTeam } from '../../support/access.ts';
import { SHOP, command, httpClient, startGate } from '../../support/gate.ts';
import { PASSWORD, TEAM_MODE, admitPerson, claimAccount, fromPage, signIn } from '../../support/team.ts';

const SAVE_RULE = ['POST', '/api/rules', { permissionType: 'CommandLine', resourcePrefix: 'make', result: 'Allowed' }];

test("a second company's declined or suspended person leaves nothing in the first one's log", async (t) => {
  const team = await startTeam(t, { deployment: TEAM_MODE });
  const { board, url } = team;
  const { id: companyId } = await board('POST', '/api/companies', { name: 'Other' });
  const before = team.log();

  const { code } = await board('POST', '/api/invitations', { role: 'member', companyId });
  const email = 'declined@example.com';
  const declined = await fromPage(url, '/api/auth/join', { code, name: 'Declined', email, password: PASSWORD });
  await board('POST', '/api/join-requests/Declined', { isApproved: false, companyId });
  assert.deepEqual((await declined.call('GET', '/api/me')).companies, []);
  assert.equal((await declined.raw('GET', '/api/rules')).status, 404);
  await signIn(team, email);

  const suspended = await admitPerson(team, 'Suspended', 'member', companyId);
  const { key } = await suspended.call('POST', '/api/keys', { name: 'Laptop' });
  await board('PATCH', '/api/users/Suspended', { isSuspended: true });
  assert.equal((await httpClient(url, key).raw('GET', '/api/rules')).status, 401);
  await signIn(team, suspended.email, 'not the password');

  assert.deepEqual(team.log(), before);
  const refused = team.log(companyId).filter(({ kind }) => kind === 'refusal');
  assert.deepEqual(
    refused.map(({ callerName }) => callerName),
    ['Suspended', 'Suspended', 'Declined'],
  );
});

test("a person who is limited to some projects cannot see or change the others' tasks", async (t) => {
  const team = await startTeam(t);
  await team.addProject({ name: 'blog', root: BLOG });
  const cart = await team.addTask('Cart', { folders: [`${SHOP}/cart`] });
  const post = await team.addTask('Post', { folders: [`${BLOG}/posts`], parentId: cart.id });
  await team.addTask('Proofread', { parentId: post.id });
  await team.grant((await team.addBeing()).id, 'tasks:work', { taskId: post.id });
  const { call, memberId } = await team.addPerson('operator');
  await team.setMember(memberId, { allProjects: false });
  await team.grant(memberId, 'projects:work', { projectId: team.shop.id });

  assert.deepEqual((await call('GET', '/api/tasks')).tasks, [cart]);
  assert.doesNotMatch(JSON.stringify(await call('GET', '/api/grants')), /Post/);
  assert.equal((await call.raw('PATCH', '/api/tasks/Post', { name: 'Mine' })).status, 404);
  assert.equal((await call.raw('DELETE', '/api/tasks/Cart')).status, 403);
  assert.equal((await team.board('GET', '/api/tasks')).tasks.length, 3);
});

test('a save that expects an old value is refused, and one that expects nothing is not', async (t) => {
  const team = await startTeam(t);
  const edits = [
    [`PATCH /api/members/${(await team.addPerson('member')).memberId}`, 'role', 'member', 'viewer'],
    [`PATCH /api/tasks/${(await team.addTask('Cart')).id}`, 'status', 'open', 'done'],
    [`PATCH /api/rules/${(await team.allow('CommandLine', 'make')).id}`, 'enabled', true, false],
    [`PATCH /api/beings/${(await team.addBeing()).id}`, 'name', 'Builder', 'Maker'],
    [`PATCH /api/projects/${team.shop.id}`, 'name', 'shop', 'store'],
    ['PATCH /api/companies/' + team.gate.founding.companyId, 'name', 'Personal', 'Firm'],
    ['PUT /api/policy', 'script', '', 'function decide() {}'],
    ['PUT /api/deployment', 'mode', 'local_trusted', 'authenticated'],
  ];
  for (const [line, field, old, next] of edits) {
    const save = async (body) => (await team.board.raw(...line.split(' '), body)).status;
    const edit = { [field]: next, expected: { [field]: old } };
    assert.deepEqual([await save(edit), await save(edit), await save({ [field]: old })], [200, 409, 200], line);
  }
});

test("only the first admin turns sign-in off, which ends everyone else's keys for good", async (t) => {
  const team = await startTeam(t, { deployment: TEAM_MODE });
  const admin = await team.addPerson('admin');
  await team.board('PATCH', `/api/users/${admin.userId}`, { isInstanceAdmin: true });
  assert.equal((await admin.call.raw('PUT', '/api/deployment', { mode: 'local_trusted' })).status, 403);
  for (const mode of ['local_trusted', 'authenticated']) {
    await team.board('PUT', '/api/deployment', { mode });
    assert.equal((await admin.call.raw(...SAVE_RULE)).status, 401);
  }
});

test('a run without sign-in keeps out the keys of those who sign in', async (t) => {
  const team = await startTeam(t, { deployment: TEAM_MODE });
  const admin = await team.addPerson('admin');
  await claimAccount(team, admin.userId, 'admin@example.com');
  await team.gate.close();
  const { url } = await startGate(t, { folder: team.folder, deployment: { mode: 'local_trusted' } });
  assert.equal((await httpClient(url, admin.credential).raw(...SAVE_RULE)).status, 401);
});

test("a template keeps a deny of all a tool's actions", async (t) => {
  const team = await startTeam(t);
  const put = (change) => team.board('PUT', `/api/projects/${team.shop.id}/tool-permissions`, change);
  await put({ permissions: { 'Disk:*': 'denied', 'shell:run': 'allowed' } });
  await put({ template: 'restricted', keepDenies: true });
  const agent = await team.addBeing();
  assert.equal(await agent.verdict(command('cat a.js')), 'Denied tool_permission');
  assert.deepEqual((await put({ template: null, keepDenies: true })).permissions, { 'Disk:*': 'denied' });
});
