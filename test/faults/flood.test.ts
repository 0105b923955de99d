import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LIMITS } from '../../src/shared/limits.ts';
import { SHOP, command, startGate, until } from '../support/gate.ts';

const times = (count, each) => Array.from({ length: count }, (_, index) => each(index));

async function twoAgents(t) {
  let ahead = 0;
  const gate = await startGate(t, { now: () => Date.now() + ahead });
  const { approvals } = gate.gate;
  return {
    gate,
    approvals,
    noisy: await gate.addAgent({ name: 'Noisy' }),
    quiet: await gate.addAgent({ name: 'Quiet' }),
    /** Returns the calls, once each is either a question of its own or has been turned away. */
    async asked(calls) {
      let ended = 0;
      for (const call of calls) void call.then(() => ended++);
      const before = approvals.waiting().length;
      await until(() => ended + approvals.waiting().length - before === calls.length);
      return calls;
    },
    timeOut() {
      ahead += 61_000;
      approvals.expireOverdue();
    },
  };
}

const countBy = (items, nameOf) =>
  Object.fromEntries(Object.entries(Object.groupBy(items, nameOf)).map(([name, group]) => [name, group.length]));
const byAgent = (approvals) => countBy(approvals, ({ agent }) => agent.name);

test("one agent's flood is capped, and another is still asked and answered", async (t) => {
  const { gate, noisy, quiet, asked, timeOut } = await twoAgents(t);
  const flood = await asked(times(100, (index) => noisy.check(command(`deploy ${index}`))));
  const [pending] = await asked([quiet.check(command('deploy'))]);
  const waiting = await gate.waiting(LIMITS.waitingPerAgent + 1);
  await gate.answer(waiting.at(-1), { result: 'Allowed' });
  assert.equal((await pending).result, 'Allowed');
  timeOut();
  assert.deepEqual(
    countBy(await Promise.all(flood), ({ result, reason }) => `${result} ${reason}`),
    { 'Denied timeout': 20, 'Denied needs_approval': 80 },
  );
});

test('a flood of missed questions pushes out only its own', async (t) => {
  const { approvals, noisy, quiet, asked, timeOut } = await twoAgents(t);
  for (let round = 0; round < 7; round++) {
    const calls = await asked(times(20, (index) => (round ? noisy : quiet).check(command(`deploy ${round} ${index}`))));
    timeOut();
    await Promise.all(calls);
  }
  assert.deepEqual(byAgent(approvals.missed()), { Noisy: 80, Quiet: 20 });
});

test('only so many callers share one question', async (t) => {
  const { noisy, timeOut } = await twoAgents(t);
  const reasons = [];
  const calls = times(110, async () => reasons.push((await noisy.check(command('deploy'))).reason));
  await until(() => reasons.length === 10);
  timeOut();
  await Promise.all(calls);
  assert.deepEqual(countBy(reasons, String), { needs_approval: 10, timeout: 100 });
});

test('large questions are capped by their size, waiting and missed', async (t) => {
  const { approvals, noisy, quiet, asked, timeOut } = await twoAgents(t);
  const content = 'x'.repeat(5 * 1024 * 1024);
  const write = (agent, name) =>
    agent.call('POST', '/api/hooks/claude-code', {
      cwd: SHOP,
      tool_name: 'Write',
      tool_input: { file_path: `/srv/${name}`, content },
    });
  for (let round = 0; round < 3; round++) {
    const calls = await asked(times(4, (index) => write(round ? noisy : quiet, `${round}-${index}`)));
    assert.equal(approvals.waiting().length, 3);
    timeOut();
    await Promise.all(calls);
  }
  assert.deepEqual(byAgent(approvals.missed()), { Noisy: 3, Quiet: 3 });
});
