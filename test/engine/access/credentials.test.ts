import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UnsecuredJWT, decodeJwt, decodeProtectedHeader } from 'jose';
import { MINUTE } from '../../../src/shared/time.ts';
import { movableClock, startTeam } from '../../support/access.ts';
import { SHOP, command, file, httpClient } from '../../support/gate.ts';

const READ = file(`${SHOP}/README.md`, 'read');
const statusOf = async ({ call }, options) => (await call.raw('POST', '/api/permissions/check', READ, options)).status;

test('a run token names its agent, company, run, person and scope, and dies with the run', async (t) => {
  const team = await startTeam(t);
  const agent = await team.addBeing();
  const run = await team.startRun(agent);
  const { companyId, userId } = team.gate.founding;
  const claims = decodeJwt(run.token);
  assert.partialDeepStrictEqual(claims, {
    sub: agent.id,
    company: companyId,
    run: run.id,
    responsible: userId,
    scope: { kind: 'standard' },
  });
  assert.equal(claims.exp - claims.iat, 15 * 60);
  assert.equal(decodeProtectedHeader(run.token).alg, 'HS256');

  assert.equal((await run.check(READ)).result, 'Allowed');
  assert.partialDeepStrictEqual(team.log()[0], { callerId: agent.id, runId: run.id });
  await team.board('DELETE', `/api/runs/${run.id}`);
  assert.equal(await statusOf(run), 401);
  assert.partialDeepStrictEqual(team.log()[0], { kind: 'refusal', reason: 'unauthenticated', runId: run.id });
  assert.equal((await team.board('GET', '/api/runs')).runs[0].outcome, 'stopped');
});

test('a token that is unsigned, altered or from another instance is refused', async (t) => {
  const [team, stranger] = [await startTeam(t), await startTeam(t)];
  const agent = await team.addBeing();
  const [low, full] = [await team.startRun(agent, { trustPreset: 'low_trust_review' }), await team.startRun(agent)];
  const [header, , signature] = low.token.split('.');
  for (const token of [
    new UnsecuredJWT(decodeJwt(full.token)).encode(),
    [header, full.token.split('.')[1], signature].join('.'),
    (await stranger.startRun(await stranger.addBeing())).token,
  ]) {
    assert.equal(await statusOf(team.holding(token)), 401);
  }
});

test('a token expires, and only the renewal key renews it, after a sleep and a restart too', async (t) => {
  const clock = movableClock();
  const first = await startTeam(t, { now: clock.now });
  const run = await first.startRun(await first.addBeing());
  assert.equal(await statusOf(run), 200);
  clock.advance(9 * 60 * MINUTE);
  assert.equal(await statusOf(run), 401);
  await first.board('DELETE', `/api/projects/${first.shop.id}`);
  await first.gate.close();

  const team = await startTeam(t, { now: clock.now, folder: first.folder, boardKey: first.boardKey });
  const renew = (renewalKey) => httpClient(team.url).raw('POST', `/api/runs/${run.id}/renew`, { renewalKey });
  assert.equal((await renew(run.token.slice(-40))).status, 401);
  const { token } = (await renew(run.renewalKey)).body;
  assert.equal(await statusOf(team.holding(token)), 200);

  await httpClient(team.url)('POST', `/api/runs/${run.id}/finish`, { renewalKey: run.renewalKey, exitCode: 3 });
  assert.equal(await statusOf(team.holding(token)), 401);
  assert.equal((await renew(run.renewalKey)).status, 401);
  assert.partialDeepStrictEqual((await team.board('GET', '/api/runs')).runs[0], { outcome: 'failed', exitCode: 3 });
});

test("a run id that is not the credential's own is refused and audited", async (t) => {
  const team = await startTeam(t);
  const agent = await team.addBeing();
  const [run, other] = [await team.startRun(agent), await team.startRun(agent)];
  const claiming = (id) => ({ headers: { 'x-assent-run-id': id } });
  assert.equal(await statusOf(run, claiming(run.id)), 200);
  for (const caller of [run, agent]) {
    assert.equal(await statusOf(caller, claiming(other.id)), 403);
    assert.partialDeepStrictEqual(team.log()[0], { kind: 'refusal', reason: 'run_mismatch', callerId: agent.id });
  }
});

test("a gateway token has its parent's limits, a shorter life, and no life after its parent's", async (t) => {
  const clock = movableClock();
  const team = await startTeam(t, { now: clock.now });
  const agent = await team.addBeing();
  const run = await team.startRun(agent, { trustPreset: 'low_trust_review' });
  const gatewayOf = async ({ call }) => team.holding((await call('POST', '/api/gateway-tokens')).token);

  const stale = await gatewayOf(agent);
  clock.advance(6 * MINUTE);
  assert.equal(await statusOf(stale), 401);

  const [ofKey, ofRun] = [await gatewayOf(agent), await gatewayOf(run)];
  assert.equal(await ofKey.verdict(file('/tmp/x', 'write')), 'Allowed policy');
  assert.equal(await ofRun.verdict(file('/tmp/x', 'write')), 'Denied low_trust');
  await team.board('DELETE', `/api/agent-keys/${agent.keyId}`);
  assert.deepEqual([await statusOf(ofKey), await statusOf(ofRun)], [401, 200]);
  await team.board('DELETE', `/api/runs/${run.id}`);
  assert.equal(await statusOf(ofRun), 401);
});

test('a board key expires, and only its own person lists or revokes it', async (t) => {
  const clock = movableClock();
  const team = await startTeam(t, { now: clock.now });
  const admin = await team.addPerson('admin');
  const made = await team.board('POST', '/api/keys', { name: 'Script', days: 1 });
  const status = async () => (await httpClient(team.url, made.key).raw('GET', '/api/me')).status;

  assert.equal((await admin.call.raw('DELETE', `/api/keys/${made.id}`)).status, 404);
  assert.deepEqual(
    (await admin.call('GET', '/api/keys')).keys.map(({ name }) => name),
    ['Test'],
  );
  assert.ok((await team.board('GET', '/api/keys')).keys.every(({ expiresAt }) => expiresAt));
  assert.equal(await status(), 200);
  clock.advance(25 * 60 * MINUTE);
  assert.equal(await status(), 401);
});

test('ending a run or suspending its agent settles the question that it has waiting', async (t) => {
  const team = await startTeam(t);
  const agent = await team.addBeing();
  const run = await team.startRun(agent);
  for (const [caller, end, reason] of [
    [run, () => team.board('DELETE', `/api/runs/${run.id}`), 'unauthenticated'],
    [agent, () => team.setMember(agent.id, { status: 'suspended' }), 'inactive_membership'],
  ]) {
    const pending = caller.check(command('dotnet run'));
    await team.waiting();
    await end();
    assert.partialDeepStrictEqual(await pending, { result: 'Denied', reason });
  }
});

test('a change that nobody announces still counts at the next request, and one rolled back does not', async (t) => {
  const team = await startTeam(t);
  const agent = await team.addBeing();
  const { store } = team.gate;
  assert.equal(await agent.verdict(READ), 'Allowed policy');
  assert.throws(() => store.transaction(() => (store.run("UPDATE members SET status = 'suspended'"), assert.fail())));
  assert.equal(await agent.verdict(READ), 'Allowed policy');

  store.run(`UPDATE keys SET scope = '{"kind":"from_a_later_version"}' WHERE id = ?`, agent.keyId);
  assert.equal(await agent.verdict(READ), 'Denied out_of_scope');
  store.run("UPDATE members SET role = 'emperor' WHERE agent_id = ?", agent.id);
  assert.equal(await agent.verdict(READ), 'Denied inactive_membership');
  store.run("UPDATE keys SET revoked_at = '2020-01-01T00:00:00Z' WHERE id = ?", agent.keyId);
  assert.equal(await statusOf(agent), 401);
});
