import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { confinedShell } from '../../support/confined-shell.ts';
import { HOME_FILES, commitAll, finished, put } from '../../support/confined.ts';
import { scratchFolder, startGate, until } from '../../support/gate.ts';
import { CURL, freePort, hostServer, onLinux } from '../sandbox/network/support.ts';

const FILES = {
  '.gitignore': '.env\n',
  'package.json': '{ "scripts": { "dev": "cat .env" } }',
  'show.sh': 'cat "$(echo .e)nv"',
  'fetch.sh': `${CURL} "$1"`,
  'serve.js': "require('http').createServer((_, reply) => reply.end('up')).listen(process.argv[2], '127.0.0.1');",
};

test('confined commands of two sessions', onLinux, async (t) => {
  const home = scratchFolder(HOME_FILES);
  const [cwd, env] = [join(home, 'shop'), { PATH: `${join(process.execPath, '..')}:/usr/bin:/bin`, HOME: home }];
  commitAll(cwd, env, FILES);
  put(cwd, { '.env': 'TOKEN=made-up-env\n' });
  const gate = await startGate(t, { folder: join(home, '.assent'), home });
  await gate.addProject({ root: cwd });
  const one = await confinedShell(gate, { cwd, env, sessionId: 'one' });
  const two = await confinedShell(gate, { cwd, env, sessionId: 'two' });
  async function answering(running, answer) {
    await gate.answer((await gate.waiting())[0], answer);
    return running;
  }
  const idOf = async (name) =>
    (await gate.board('GET', '/api/agent-sessions')).sessions.find(({ clientSessionId }) => clientSessionId === name)
      .id;

  await t.test('a secret file that one may read stays closed to the other', async () => {
    const line = '# assent: needs .env\nsh show.sh';
    assert.match((await answering(one.run(line), { result: 'Allowed', remember: 'session' })).stdout, /made-up-env/);
    assert.match((await one.run(line)).stdout, /made-up-env/);
    assert.doesNotMatch((await two.run('sh show.sh')).stdout, /made-up-env/);
    await assert.rejects(answering(two.run(line), { result: 'Denied' }), /not allowed as confined/);
  });

  await t.test('a host that one may reach is a question for the other', async () => {
    const { packs } = await gate.board('GET', '/api/policy');
    await gate.board('PUT', '/api/policy', { packs: packs.filter((id) => id !== 'local-network') });
    const server = await hostServer(t, 'orders', { host: '127.0.0.27' });
    put(cwd, { address: `127.0.0.27:${server.port}` });
    const line = 'sh fetch.sh "$(cat address)"';
    assert.equal((await answering(one.run(line), { result: 'Allowed', remember: 'session' })).stdout, 'orders');
    assert.equal((await one.run(line)).stdout, 'orders');
    assert.notEqual((await answering(two.run(line), { result: 'Denied' })).stdout, 'orders');
    assert.equal(server.connections, 2);
    const { summary, timeline } = await gate.board('GET', `/api/agent-sessions/${await idOf('one')}`);
    assert.deepEqual([summary.hosts, summary.commands.unconfined], [[`127.0.0.27:${server.port}`], 0]);
    assert.partialDeepStrictEqual(timeline[1], { resource: line, outcome: 'succeeded' });
    await gate.board('PUT', '/api/policy', { packs });
  });

  await t.test("a stop ends one's background server and its command that has not started", async () => {
    const ports = [await freePort(t), await freePort(t)];
    const isUp = (port) =>
      fetch(`http://127.0.0.1:${port}`, { headers: { connection: 'close' } }).then(
        () => true,
        () => false,
      );
    await one.run(`node serve.js ${ports[0]} >/dev/null 2>&1 &`);
    await two.run(`node serve.js ${ports[1]} >/dev/null 2>&1 &`);
    for (const port of ports) await until(() => isUp(port), 'the server');
    const late = await one.allow('sh -c "echo ran"');
    await gate.board('POST', `/api/agent-sessions/${await idOf('one')}/stop`);
    await until(async () => !(await isUp(ports[0])), 'the server to end');
    assert.ok(await isUp(ports[1]));
    assert.equal((await finished(['bash', '-c', late], { cwd, env })).code, 126);
    await assert.rejects(one.run('ls'), /stopped this session/);
    await gate.board('POST', `/api/agent-sessions/${await idOf('one')}/resume`);
    assert.equal((await one.run('sh -c "echo ran"')).stdout, 'ran\n');
  });
});
