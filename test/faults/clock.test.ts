import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import os from 'node:os';
import { test } from 'node:test';
import { keepRunHeaders } from '../../src/cli/commands/access/run-headers.ts';
import { DAY, HOUR, MINUTE } from '../../src/shared/time.ts';
import { command, httpClient, startGate, until } from '../support/gate.ts';

const YEAR = 365 * DAY;

/** The two clocks of the system, as the gate reads them. In sleep both go on, while timers stand still. */
function systemClocks(t) {
  const [realNow, realUptime] = [Date.now, os.uptime];
  let [set, slept] = [0, 0];
  t.mock.method(Date, 'now', () => realNow() + set + slept);
  t.mock.method(os, 'uptime', () => realUptime() + slept / 1000);
  return { set: (byMs) => void (set += byMs), sleep: (ms) => void (slept += ms) };
}

/** A gate with one grant of each kind, and `live()`, which names those that still allow. */
async function granted(t) {
  let gate = await startGate(t);
  const agent = await gate.addAgent();
  for (const [name, answer] of Object.entries({
    remembered: { remember: '1h' },
    rule: { remember: '24h', keep: true },
  })) {
    const pending = agent.check(command(name));
    await gate.answer((await gate.waiting())[0], { result: 'Allowed', ...answer });
    await pending;
  }
  const { key } = await gate.board('POST', '/api/agent-keys', { beingId: agent.id, name: 'Week', days: 7 });
  const { token } = await gate.board('POST', '/api/runs', { beingId: agent.id });
  const grants = { token: [token, 'cd .'], remembered: [agent.key], rule: [agent.key], key: [key, 'cd .'] };
  return {
    async live() {
      const names = [];
      for (const [name, [credential, line = name]] of Object.entries(grants)) {
        const request = { ...command(line), cwd: '/home/dev/shop' };
        const { body } = await httpClient(gate.url, credential).raw('POST', '/api/permissions/evaluate', request);
        if (body.result === 'Allowed') names.push(name);
      }
      return names.join(' ');
    },
    async restart(meanwhile = () => {}) {
      await gate.gate.close();
      meanwhile();
      return (gate = await startGate(t, { folder: gate.folder, boardKey: gate.boardKey }));
    },
  };
}

for (const [how, byMs] of Object.entries({ right: 0, 'set back an hour': -HOUR, 'set back a year': -YEAR })) {
  test(`with the clock ${how}, sleep ends each grant on time`, async (t) => {
    const clocks = systemClocks(t);
    const { live } = await granted(t);
    clocks.set(byMs);
    for (const [ms, left] of [
      [10 * MINUTE, 'token remembered rule key'],
      [6 * MINUTE, 'remembered rule key'],
      [45 * MINUTE, 'rule key'],
      [23 * HOUR, 'key'],
      [6 * DAY, ''],
    ]) {
      clocks.sleep(ms);
      assert.equal(await live(), left);
    }
  });
}

test('a clock that is set back and put right costs no grant its time', async (t) => {
  const clocks = systemClocks(t);
  const { live } = await granted(t);
  for (const byMs of [-YEAR, YEAR]) {
    clocks.set(byMs);
    assert.equal(await live(), 'token remembered rule key');
  }
});

test('what a clock set forward has ended stays ended, also after a restart', async (t) => {
  const clocks = systemClocks(t);
  const { live, restart } = await granted(t);
  clocks.set(8 * DAY);
  assert.equal(await live(), '');
  clocks.set(-8 * DAY);
  assert.equal(await live(), '');
  await restart();
  assert.equal(await live(), '');
});

test('a clock set back while the gate is down leaves each grant only the time that it had left', async (t) => {
  const clocks = systemClocks(t);
  const { live, restart } = await granted(t);
  clocks.sleep(20 * HOUR);
  await restart(() => clocks.set(-YEAR));
  clocks.sleep(3 * HOUR);
  assert.equal(await live(), 'rule key');
  await restart(() => clocks.sleep(2 * HOUR));
  assert.equal(await live(), 'key');
  clocks.sleep(6 * DAY);
  assert.equal(await live(), '');
});

test('a setback of seconds across a restart brings no token back', async (t) => {
  const clocks = systemClocks(t);
  const { live, restart } = await granted(t);
  clocks.sleep(15 * MINUTE);
  await restart(() => clocks.set(-50_000));
  assert.equal(await live(), 'rule key');
});

test('a grant made under a date in the future does not last until that date, and a deny is not cut short', async (t) => {
  const clocks = systemClocks(t);
  clocks.set(YEAR);
  const { live, restart } = await granted(t);
  const expiresAt = new Date(Date.now() + HOUR).toISOString();
  await (await restart()).addRule('CommandLine', 'terraform', 'Denied', { expiresAt });
  clocks.set(-YEAR);
  const { gate, board } = await restart();
  assert.ok(gate.now() - Date.now() < MINUTE);
  assert.equal(await live(), 'rule key');
  assert.equal((await board('GET', '/api/permissions/list')).rules.at(-1).expiresAt, expiresAt);
  clocks.sleep(7 * DAY);
  assert.equal(await live(), '');
});

test('a question that is slept through is denied, and its repeat lasts ten minutes, whatever the clock says', async (t) => {
  const clocks = systemClocks(t);
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  async function sleepThrough(pending) {
    const [question] = await gate.waiting();
    clocks.set(-DAY);
    clocks.sleep(2 * MINUTE);
    // An answer that was on its way as the lid closed comes too late for the call that waited.
    await gate.answer(question, { result: 'Allowed' });
    assert.partialDeepStrictEqual(await pending, { result: 'Denied', reason: 'timeout' });
  }

  await sleepThrough(agent.check(command('deploy')));
  clocks.set(-DAY);
  clocks.sleep(11 * MINUTE);
  await sleepThrough(agent.check(command('deploy')));
  clocks.sleep(9 * MINUTE);
  assert.equal((await agent.check(command('deploy'))).result, 'Allowed');

  const pending = agent.check(command('deploy'));
  await gate.waiting();
  clocks.set(30 * DAY);
  await gate.waiting(0);
  assert.equal((await pending).reason, 'timeout');
});

test('a run goes on renewing its token after the clock is set back', async (t) => {
  const clocks = systemClocks(t);
  const gate = await startGate(t);
  const run = await gate.board('POST', '/api/runs', { beingId: (await gate.addAgent()).id });
  const { file, stop } = keepRunHeaders(run, gate.folder, { socket: gate.gate.folder.socket });
  t.after(stop);
  for (const change of [() => clocks.set(-DAY), () => clocks.sleep(8 * MINUTE)]) {
    clocks.sleep(2000);
    const before = readFileSync(file, 'utf8');
    change();
    await until(() => readFileSync(file, 'utf8') !== before);
  }
  const token = /Bearer (\S+)/.exec(readFileSync(file, 'utf8'))[1];
  clocks.sleep(10 * MINUTE);
  assert.equal(
    (await httpClient(gate.url, token)('POST', '/api/permissions/check', command('cd .'))).result,
    'Allowed',
  );
});
