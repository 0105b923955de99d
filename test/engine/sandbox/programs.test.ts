import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { callGate } from '../../../src/cli/transport.ts';
import { API } from '../../../src/shared/api/index.ts';
import { msg } from '../../../src/shared/messages/index.ts';
import { quoteWords } from '../../../src/shared/quoting.ts';
import { CLI_SOURCE } from '../../support/cli.ts';
import { textOf } from '../../support/confined.ts';
import { until } from '../../support/gate.ts';
import { linesOf, startShop, tryEach } from '../../support/shop.ts';
import { CURL, hostServer } from './network/support.ts';

const FILES = {
  'try.sh': tryEach({
    'write here': 'echo changed > README.md',
    'read notes': 'cat ~/notes/diary.txt',
    'write notes': 'echo x >> ~/notes/diary.txt',
    'read a secret': 'cat .env',
    'write a hook': 'echo x > .git/hooks/pre-commit',
    'get a variable': 'test -n "$STRIPE_KEY"',
    'get a credential': 'env | grep -e ^ASSENT_BOARD -e ^ASSENT_RUN',
    'see the data folder': 'ls ~/.assent/runs',
  }),
  'wait.js': `
    let interrupts = 0;
    process.on('SIGINT', () => setTimeout(() => console.log('interrupts', interrupts), 700, interrupts++));
    process.on('SIGTERM', () => process.exit(42));
    process.stdin.on('data', (line) => String(line).includes('quit') && process.exit(7));
    setInterval(() => {}, 1000);
    console.log('ready', [process.stdin.isTTY, process.stdout.isTTY].join());`,
};

test('assent run --confine', async (t) => {
  const shop = await startShop(t, FILES);
  const { assent, board, gate, home, root, asPerson } = shop;
  const confine = (options, ...command) => assent(['run', '--confine', ...options, '--', ...command]);

  /** `closed` resolves once no process holds the output any more. */
  async function startWaiting(t, wrap = (argv) => argv) {
    const [program, ...args] = wrap([process.execPath, CLI_SOURCE, 'run', '--confine', '--', 'node', 'wait.js']);
    const child = spawn(program, args, { env: asPerson, cwd: root, stdio: ['pipe', 'pipe', 'inherit'] });
    t.after(() => child.kill('SIGKILL'));
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    const [exited, closed] = [once(child, 'exit'), once(child.stdout, 'close')];
    const printed = (pattern) => until(() => pattern.exec(output)?.[0], String(pattern));
    return { child, exited, closed, printed, ready: await printed(/ready \S*,\S*/) };
  }

  await t.test('holds a program to its project, after a checkpoint', async () => {
    const { code, stdout, stderr } = await confine([], 'sh', 'try.sh');
    assert.deepEqual([code, linesOf(stdout)], [0, ['write here']], stderr);
    const undone = await assent(['undo', '--yes']);
    assert.equal(textOf(root, 'README.md'), 'Shop\n', undone.stdout + undone.stderr);
  });

  await t.test('gives just what the person names', async () => {
    const { stdout, stderr } = await confine(['--read', '~/notes', '--env', 'STRIPE_KEY'], 'sh', 'try.sh');
    assert.deepEqual(linesOf(stdout), ['write here', 'read notes', 'get a variable'], stderr);
  });

  await t.test('a host is asked about while it runs', async (t) => {
    await shop.closeLoopback();
    const server = await hostServer(t, 'orders');
    const running = confine([], 'sh', '-c', `${CURL} 127.0.0.1:${server.port}; exit 5`);
    const [question] = await shop.waiting();
    assert.deepEqual([question.resource, server.connections], [`127.0.0.1:${server.port}`, 0]);
    await shop.answer(question, { result: 'Allowed' });
    assert.partialDeepStrictEqual(await running, { code: 5, stdout: 'orders' });
  });

  await t.test('in a terminal, Ctrl+C arrives once and the program goes on', async (t) => {
    const inTerminal = (argv) => ['script', '-qec', `exec ${quoteWords(argv)}`, '/dev/null'];
    const { child, exited, printed, ready } = await startWaiting(t, inTerminal);
    assert.equal(ready, 'ready true,true');
    child.stdin.write('\x03');
    assert.equal(await printed(/interrupts \d/), 'interrupts 1');
    child.stdin.write('quit\n');
    assert.equal((await exited)[0], 7);
  });

  await t.test('a signal reaches it', async (t) => {
    const { child, exited } = await startWaiting(t);
    child.kill('SIGTERM');
    assert.equal((await exited)[0], 42);
  });

  await t.test('it ends with its run, and with the command that started it', async (t) => {
    const ended = await startWaiting(t);
    await board('DELETE', `/api/runs/${(await board('GET', '/api/runs')).runs[0].id}`);
    assert.equal((await ended.exited)[0], 137);
    const orphaned = await startWaiting(t);
    orphaned.child.kill('SIGKILL');
    await orphaned.closed;
  });

  await t.test('nothing runs where it cannot be confined as asked', async (t) => {
    async function assertRefused(reason, options = [], cwd = root) {
      const { code, stderr } = await assent(['run', '--confine', ...options, '--', 'touch', 'ran'], { cwd });
      assert.match(stderr, reason);
      assert.deepEqual([code, existsSync(join(cwd, 'ran'))], [2, false]);
    }
    await assertRefused(/outside every project/, [], join(home, 'notes'));
    await assertRefused(/Assent.*data/, ['--read', '~/.assent']);
    await assertRefused(/low-trust/, ['--trust', 'low_trust_review', '--env', 'STRIPE_KEY']);
    t.mock.method(gate.sandbox, 'status', async () => ({ holds: false, cause: msg('sandbox.unsupported') }));
    await assertRefused(/self-test/);
  });

  await t.test('an agent gets nothing by asking for a launch itself', async () => {
    const { key, call } = await shop.addAgent({ isCurator: false });
    const launch = { command: ['sh', 'try.sh'], cwd: root, ownerPid: process.pid };
    const start = (route, body) =>
      callGate({ socket: gate.folder.socket }, route, { body, headers: { authorization: `Bearer ${key}` } });
    await assert.rejects(start(API.runs.start, { confine: launch }), { code: 'forbidden' });
    for (const gift of [{ write: [join(home, 'notes')] }, { variables: ['STRIPE_KEY'] }])
      await assert.rejects(start(API.sandbox.startServer, { ...launch, ...gift }), { code: 'forbidden' });
    assert.equal((await call.raw('POST', API.sandbox.startServer.path, launch)).status, 400);
    const line = { permissionType: 'CommandLine', resource: 'assent mcp wrap --confine -- sh try.sh', cwd: root };
    assert.equal((await call('POST', '/api/permissions/evaluate', line)).reason, 'self_protection');
  });
});
