import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHOP, command, startGate } from '../../support/gate.ts';

const PUSH = command('git push origin main');

async function desk(t) {
  const clock = { now: Date.now() };
  const gate = await startGate(t, { now: () => clock.now });
  await gate.addProject();
  const agent = await gate.addAgent();

  /** Lets a request time out, and returns its missed question. */
  async function miss(pending) {
    await gate.waiting();
    clock.now += 60_000;
    gate.gate.approvals.expireOverdue();
    await pending;
    return (await gate.board('GET', '/api/approvals')).missed[0];
  }

  /** Fails unless the request is put to the person again. */
  async function assertAsks(pending) {
    await gate.answer((await gate.waiting())[0], { result: 'Denied' });
    await pending;
  }

  const listed = async () => (await gate.board('GET', '/api/remembered')).remembered;
  const inSession = async (session_id) => {
    const payload = { session_id, cwd: SHOP, tool_name: 'Bash', tool_input: { command: PUSH.resource } };
    return (await agent.call('POST', '/api/hooks/claude-code', payload)).hookSpecificOutput.permissionDecision;
  };
  return { ...gate, agent, miss, assertAsks, listed, inSession };
}

test('revoking the remembered answer to a missed question ends the allow', async (t) => {
  for (const retries of [0, 1]) {
    const { agent, miss, answer, board, listed, assertAsks } = await desk(t);
    await answer(await miss(agent.check(PUSH)), { result: 'Allowed', remember: '1h' });
    if (retries) assert.equal((await agent.check(PUSH)).reason, 'remembered');
    const [{ id }, ...others] = await listed();
    assert.deepEqual(others, []);
    await board('DELETE', `/api/remembered/${id}`);
    await assertAsks(agent.check(PUSH));
  }
});

test('the one-time allow of a missed request is listed, audited and revocable', async (t) => {
  const { agent, miss, answer, board, listed, audit, assertAsks } = await desk(t);
  await answer(await miss(agent.check(PUSH)), { result: 'Allowed' });
  const [once] = await listed();
  assert.partialDeepStrictEqual(once, { once: true, resourcePrefix: PUSH.resource, beingId: agent.id });
  assert.partialDeepStrictEqual((await audit('?kind=change'))[0], { explanation: 'Allow a missed request once' });

  assert.equal((await board.raw('POST', `/api/remembered/${once.id}/keep`)).status, 400);
  assert.deepEqual(await listed(), [once]);
  await board('DELETE', `/api/remembered/${once.id}`);
  await assertAsks(agent.check(PUSH));
});

test('a repeat that a rule lets through still uses up the one-time allow', async (t) => {
  const { agent, miss, answer, board, addRule, listed, assertAsks } = await desk(t);
  await answer(await miss(agent.check(PUSH)), { result: 'Allowed' });
  const rule = await addRule('CommandLine', 'git push', 'Allowed', { coversCurators: true });
  assert.equal((await agent.check(PUSH)).reason, 'rule');
  assert.deepEqual(await listed(), []);
  await board('DELETE', `/api/permissions/${rule.id}`);
  await assertAsks(agent.check(PUSH));
});

test('an answer for one session does not run the same command in another', async (t) => {
  const { inSession, waiting, answer, miss, assertAsks } = await desk(t);
  const calls = [inSession('one'), inSession('two')];
  const questions = await waiting(2);
  for (const question of questions)
    await answer(question, { result: question.sessionId === 'one' ? 'Allowed' : 'Denied' });
  assert.deepEqual(await Promise.all(calls), ['allow', 'deny']);

  await answer(await miss(inSession('one')), { result: 'Allowed' });
  await assertAsks(inSession('two'));
  assert.equal(await inSession('one'), 'allow');
});
