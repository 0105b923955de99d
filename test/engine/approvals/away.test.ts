import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { QUIET_MS } from '../../../src/shared/dialog.ts';
import { quoteWords } from '../../../src/shared/quoting.ts';
import { CLI_SOURCE, runCli } from '../../support/cli.ts';
import { command, SHOP, until } from '../../support/gate.ts';
import { gateWithHome, SETTINGS } from '../clients/support.ts';

test('Away lengthens the wait only where the whole chain can wait', async (t) => {
  const gate = await gateWithHome(t);
  const client = 'gemini-cli';
  await gate.connect(client);
  const hook = () =>
    gate.startHook({ cwd: SHOP, tool_name: 'run_shell_command', tool_input: { command: 'dotnet run' } }, { client });
  async function secondsFor(pending) {
    const [question] = await gate.waiting();
    await gate.answer(question, { result: 'Denied' });
    await pending;
    return (Date.parse(question.expiresAt) - Date.parse(question.createdAt)) / 1000;
  }
  assert.equal(await secondsFor(hook()), 60);

  const away = await runCli(['away', '--hours', '3'], { env: { ...gate.env, ASSENT_BOARD_KEY: gate.boardKey } });
  assert.match(away.stdout, /Away is on/);
  assert.equal(await secondsFor(hook()), 3 * 3600);
  const agent = await gate.addAgent();
  assert.equal(await secondsFor(agent.check(command('dotnet run'))), 60, 'an HTTP caller');
  const call = { server: 'notes', tool: 'erase', arguments: {}, cwd: SHOP, patienceMs: 50_000 };
  assert.equal(await secondsFor(agent.call('POST', '/api/gateway/calls', call)), 50, 'an MCP client');

  const settings = gate.read(SETTINGS[client]);
  gate.write(SETTINGS[client], settings.replaceAll(/ --wait \d+/g, ''));
  assert.equal(await secondsFor(hook()), 60, 'an entry of version 0.1');
  gate.write(SETTINGS[client], settings.replace(/"timeout": \d+/, '"timeout": 600000'));
  assert.equal(await secondsFor(hook()), 60, 'an entry whose timeout was shortened');
});

/** `assent watch` in a pseudo-terminal, which `script` provides. */
function startWatch(t, env) {
  const line = quoteWords([process.execPath, CLI_SOURCE, 'watch']);
  const child = spawn('script', ['-qefc', `stty cols 80 rows 24; exec ${line}`, '/dev/null'], {
    env: { ...env, TERM: 'xterm' },
  });
  t.after(() => child.kill('SIGKILL'));
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
  return {
    exited: once(child, 'exit'),
    screen: () => screen,
    shows: (text) => until(() => screen.includes(text), `"${text}" on the terminal`),
    type: (text) => child.stdin.write(text),
  };
}

test('assent watch answers questions from a terminal', { skip: process.platform !== 'linux' }, async (t) => {
  const gate = await gateWithHome(t);
  const agent = await gate.addAgent({ name: 'Builder' });
  const watch = startWatch(t, gate.env);
  await gate.answer((await gate.waiting())[0], { result: 'Allowed' });
  await watch.shows('Watching for questions');

  await t.test('a line that was begun before its question appeared does not answer it', async () => {
    watch.type('a 1');
    await watch.shows('a 1');
    const decision = agent.check(command('dotnet run'));
    await watch.shows('#1 Builder wants to run a command');
    await sleep(QUIET_MS);
    watch.type('\r');
    await watch.shows('does not count');
    watch.type('y\ra\r\r');
    await gate.waiting(1);
    watch.type('a 1 1h\r');
    assert.equal((await decision).result, 'Allowed');
    await watch.shows('Remembered until');
  });

  await t.test("an agent's text stays text, and a note reaches it", async () => {
    const forged = '#3, 1 lines, 60 s left.';
    const decision = agent.check({
      ...command(`terraform apply '\u001b]0;title\u0007\u009b2J\r\n${forged}${'x'.repeat(200)}'`),
      description: '\u001b[31mharmless\u202e',
    });
    await watch.shows('Type "a 2"');
    for (const hidden of ['\u001b]', '\u009b', '\u001b[31m', '\u202e', `\n${forged}`, 'x'.repeat(77)])
      assert.ok(!watch.screen().includes(hidden), JSON.stringify(hidden));
    assert.ok(watch.screen().includes('⟨U+001B⟩]0;title'));
    await sleep(QUIET_MS + 100);
    watch.type('a 1\r');
    await watch.shows('no open question #1');
    watch.type('d 2 Use the staging plan\r');
    assert.partialDeepStrictEqual(await decision, { result: 'Denied', message: 'Use the staging plan' });
  });

  await t.test('quitting revokes the key that was made for it', async () => {
    watch.type('q\r');
    assert.equal((await watch.exited)[0], 0);
    const { keys } = await gate.board('GET', '/api/keys');
    assert.ok(keys.find(({ name }) => name.startsWith('Watching')).revokedAt);
  });

  await t.test('it refuses a pipe, and a terminal that an agent started', async () => {
    const env = { ...gate.env, ASSENT_BOARD_KEY: gate.boardKey };
    assert.match((await runCli(['watch'], { env })).stderr, /needs a terminal/);
    const started = startWatch(t, { ...env, GEMINI_CLI: '1' });
    await started.shows('an agent started it');
  });
});
