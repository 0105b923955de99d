import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { movableClock } from '../../support/access.ts';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { SHOP, command, httpClient, startGate } from '../../support/gate.ts';
import { PASSWORD, TEAM_MODE, admitPerson, claimAccount, fromPage, signIn } from '../../support/team.ts';

const startTeamGate = (t, options) => startGate(t, { deployment: TEAM_MODE, ...options });
const codeOf = (link) => link.split('=')[1];
const account = (name, password = PASSWORD) => ({ name, email: `${name.toLowerCase()}@example.com`, password });

function listen({ url }, { headers: { 'x-assent-session': proof, ...headers } }, origin = url) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/events`, ['assent', proof], {
    headers: { cookie: headers.cookie, ...(origin && { origin }) },
  });
  return once(socket, 'open').then(() => socket);
}

async function agentOf(gate, person) {
  const { code } = await person.call('POST', '/api/agent-invitations');
  const { body } = await fromPage(gate.url, '/api/auth/enrol', {
    code,
    name: 'Builder',
    machine: { home: '/home/dev' },
  });
  const check = () =>
    httpClient(gate.url, body.key)('POST', '/api/permissions/check', { ...command('git push'), cwd: SHOP });
  return { ...body, check };
}

test('only the printed link claims the first admin, who is the owner from before', async (t) => {
  const solo = await startGate(t);
  const rule = await solo.addRule('CommandLine', 'make', 'Denied');
  assert.equal((await signIn(solo, 'owner@example.com')).status, 409);
  await solo.gate.close();

  const options = { folder: solo.folder, boardKey: solo.boardKey };
  const gate = await startTeamGate(t, options);
  const claim = (code) => fromPage(gate.url, '/api/auth/account', { code, ...account('Owner') });
  assert.equal((await claim('assent_link_guess')).status, 404);
  assert.equal((await fromPage(gate.url, '/api/auth/sign-up/email', account('Stranger'))).status, 404);
  const [owner, late] = (await Promise.all([1, 2].map(() => claim(codeOf(gate.consoleUrl))))).sort(
    (a, b) => a.status - b.status,
  );
  assert.deepEqual([owner.status, late.status], [200, 404]);
  assert.match(owner.setCookie, /HttpOnly; SameSite=Strict/);
  assert.equal((await owner.call('GET', '/api/me')).user.id, solo.gate.founding.userId);
  assert.equal((await owner.call('GET', '/api/permissions/list')).rules[0].id, rule.id);
  await gate.gate.close();

  const again = await startTeamGate(t, options);
  assert.equal(again.consoleUrl, again.teamUrl);
  await again.gate.close();
  const lost = await startTeamGate(t, { ...options, recover: true });
  await fromPage(lost.url, '/api/auth/account', {
    code: codeOf(lost.consoleUrl),
    ...account('Owner', 'another long password'),
  });
  assert.equal((await signIn(lost, 'owner@example.com')).status, 401);
  assert.equal((await signIn(lost, 'owner@example.com', 'another long password')).status, 200);
});

test('a session checks its origin, and ends at sign-out, a new password, a change of mode or its time', async (t) => {
  const clock = movableClock();
  const gate = await startTeamGate(t, { now: clock.now });
  const first = await claimAccount(gate, 'Owner', 'owner@example.com');
  const statusOf = async (session) => (await session.raw('GET', '/api/me')).status;
  const { origin, ...originless } = first.headers;
  for (const headers of [originless, { ...originless, origin: 'http://127.0.0.1:1' }])
    assert.equal((await httpClient(origin).raw('POST', '/api/keys', { name: 'x' }, { headers })).status, 403);
  for (const other of ['', 'http://127.0.0.1:1']) await assert.rejects(listen(gate, first, other), /403/);

  const change = (password) =>
    fromPage(gate.url, '/api/auth/password', { password, newPassword: 'another long password' }, first.headers);
  assert.equal((await change('not the password')).status, 403);
  const second = await change(PASSWORD);
  assert.deepEqual([await statusOf(first), await statusOf(second)], [401, 200]);
  const closed = once(await listen(gate, second), 'close');
  await second.call('POST', '/api/auth/sign-out');
  assert.deepEqual([(await closed)[0], await statusOf(second)], [4401, 401]);

  const third = await signIn(gate, 'owner@example.com', 'another long password');
  for (const mode of ['local_trusted', 'authenticated']) await gate.board('PUT', '/api/deployment', { mode });
  const fourth = await signIn(gate, 'owner@example.com', 'another long password');
  assert.deepEqual([await statusOf(third), await statusOf(fourth)], [401, 200]);
  clock.advance(15 * 86_400_000);
  assert.equal(await statusOf(fourth), 401);
  assert.doesNotMatch(
    JSON.stringify(gate.gate.store.all('SELECT * FROM audit')),
    /long (enough )?password|assent_link/,
  );
});

test('wrong guesses are limited, whatever address they claim', async (t) => {
  const clock = movableClock();
  const gate = await startTeamGate(t, { now: clock.now });
  await claimAccount(gate, 'Owner', 'owner@example.com');
  const guess = (n) => signIn(gate, 'owner@example.com', 'wrong', { 'x-forwarded-for': `10.0.0.${n}` });
  const statuses = (await Promise.all(Array.from({ length: 12 }, (_, n) => guess(n)))).map(({ status }) => status);
  assert.deepEqual(statuses.sort(), [...Array(10).fill(401), 429, 429]);
  assert.equal((await signIn(gate, 'owner@example.com')).status, 429);
  clock.advance(11 * 60_000);
  assert.equal((await signIn(gate, 'owner@example.com')).status, 200);
});

test("an invitation gives no more than its maker has, and cannot take another's account", async (t) => {
  const gate = await startTeamGate(t);
  const admin = await admitPerson(gate, 'Admin', 'admin');
  const join = (code, fields) => fromPage(gate.url, '/api/auth/join', { code, ...fields });
  assert.equal((await admin.raw('POST', '/api/invitations', { role: 'owner' })).status, 403);

  const [first, second] = [await admin.call('POST', '/api/invitations'), await admin.call('POST', '/api/invitations')];
  assert.equal((await join(first.code, account('Admin', 'a guess at the password'))).status, 403);
  assert.equal((await fromPage(gate.url, '/api/auth/account', { code: first.code, ...account('Guest') })).status, 404);
  const guest = await join(first.code, account('Guest'));
  assert.equal((await guest.raw('GET', '/api/members')).status, 403);
  await admin.call('POST', '/api/join-requests/Guest', { isApproved: false });
  assert.deepEqual((await guest.call('GET', '/api/me')).companies, []);

  await gate.board('PATCH', '/api/members/Admin', { role: 'member' });
  assert.equal((await join(second.code, account('Late'))).status, 404);
});

test('a question goes to its person and to those granted it, and suspension ends everything at once', async (t) => {
  const gate = await startTeamGate(t);
  const [author, reviewer, viewer] = await Promise.all([
    admitPerson(gate, 'Author'),
    admitPerson(gate, 'Reviewer'),
    admitPerson(gate, 'Viewer', 'viewer'),
  ]);
  const agent = await agentOf(gate, author);
  assert.equal((await agent.check()).reason, 'inactive_membership');
  assert.equal((await author.raw('POST', '/api/join-requests/Builder', { isApproved: true })).status, 403);
  await gate.board('POST', '/api/join-requests/Builder', { isApproved: true });

  const asking = agent.check();
  const [{ id }] = await gate.waiting();
  const answer = async (person, result) => (await person.raw('POST', `/api/approvals/${id}`, { result })).status;
  assert.deepEqual([await answer(viewer, 'Allowed'), await answer(reviewer, 'Allowed')], [403, 404]);
  await gate.board('POST', '/api/grants', { memberId: 'Reviewer', permission: 'approvals:answer' });
  assert.deepEqual([await answer(reviewer, 'Denied'), await answer(author, 'Allowed')], [200, 404]);
  assert.equal((await asking).result, 'Denied');
  assert.equal((await gate.audit()).find(({ answeredBy }) => answeredBy).answeredBy.name, 'Reviewer');

  const { key } = await author.call('POST', '/api/keys', { name: 'Laptop' });
  const [closed, waiting] = [once(await listen(gate, author), 'close'), agent.check()];
  await gate.waiting();
  await gate.board('PATCH', '/api/users/Author', { isSuspended: true });
  assert.deepEqual([(await closed)[0], (await waiting).reason], [4401, 'no_responsible_user']);
  assert.equal((await signIn(gate, author.email)).status, 401);
  await gate.board('PATCH', '/api/users/Author', { isSuspended: false });
  assert.equal((await author.raw('GET', '/api/me')).status, 401);
  assert.equal((await httpClient(gate.url, key).raw('GET', '/api/me')).status, 401);
});

test('behind a declared proxy the cookie is Secure, and each caller has its own limit', async (t) => {
  const origin = 'https://gate.example.com';
  const gate = await startTeamGate(t, { deployment: { ...TEAM_MODE, publicUrl: origin, proxies: ['127.0.0.1'] } });
  assert.ok(gate.consoleUrl.startsWith(`${origin}/#link=`));
  const claim = (code, forwarded) =>
    fromPage(gate.url, '/api/auth/account', { code, ...account('Owner') }, { origin, 'x-forwarded-for': forwarded });
  for (let n = 0; n < 10; n++) await claim('guess', `10.0.1.${n}, 10.0.0.7`);
  assert.equal((await claim('guess', '10.0.2.1, 10.0.0.7')).status, 429);
  assert.match((await claim(codeOf(gate.consoleUrl), '10.0.0.8')).setCookie, /; Secure$/);
});

test('a command without a key is confirmed only by an instance admin', async (t) => {
  const env = scratchEnvironment();
  const gate = await startTeamGate(t, { folder: env.ASSENT_HOME, home: env.HOME });
  const admin = await admitPerson(gate, 'Admin', 'admin');
  const running = runCli(['invite', 'person', 'Guest', '--json'], { env });
  const [question] = await gate.waiting();
  assert.deepEqual((await admin.call('GET', '/api/approvals')).approvals, []);
  await gate.answer(question, { result: 'Allowed' });
  await fromPage(gate.url, '/api/auth/join', { code: JSON.parse((await running).stdout).code, ...account('Guest') });

  const keyed = (line) => runCli(line.split(' '), { env: { ...env, ASSENT_BOARD_KEY: gate.boardKey } });
  for (const line of ['requests approve Guest', 'people suspend Guest']) assert.equal((await keyed(line)).code, 0);
  assert.match((await keyed('people')).stdout, /guest@example.com +suspended/);
});
