import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { test } from 'node:test';
import { send } from '../../../src/cli/transport.ts';
import { runCli, scratchEnvironment, spawnServe } from '../../support/cli.ts';
import { command, file, httpClient, startGate } from '../../support/gate.ts';

test('no credential or a bad one is 401, and an agent on a board route is 403', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const status = async (client) => (await client.raw('GET', '/api/permissions/list')).status;
  assert.deepEqual(
    [await status(httpClient(gate.url)), await status(httpClient(gate.url, 'junk')), await status(agent.call)],
    [401, 401, 403],
  );
  assert.equal(
    (await send({ socket: gate.gate.folder.socket }, { method: 'GET', path: '/api/permissions/list' })).status,
    401,
  );
});

test('a foreign Host or Origin is refused, whatever the key', async (t) => {
  const gate = await startGate(t);
  async function status(headers) {
    const [reply] = await once(
      request(`${gate.url}/api/audit`, { headers: { authorization: `Bearer ${gate.boardKey}`, ...headers } }).end(),
      'response',
    );
    return reply.resume().statusCode;
  }
  assert.equal(await status({ origin: gate.url }), 200);
  for (const headers of [
    { host: 'rebound.example' },
    { origin: 'https://site.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ]) {
    assert.equal(await status(headers), 403, JSON.stringify(headers));
  }
});

test('bad input names its cause and changes nothing', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const rule = { permissionType: 'FileAccess', resourcePrefix: '/a', result: 'Allowed' };
  const calls = [
    [gate.board, 'save', '{"permissionType":', 400, /not valid JSON/],
    [gate.board, 'save', { ...rule, result: 'Maybe' }, 400, /result/],
    [gate.board, 'save', { ...rule, expireAt: '2030-01-01T00:00:00Z' }, 400, /expireAt/],
    [gate.board, 'save', { ...rule, description: 'x'.repeat(9 * 1024 * 1024) }, 413, /8 MiB/],
    [agent.call, 'check', { permissionType: 'Telepathy', resource: 'x' }, 400, /permissionType/],
    [agent.call, 'check', command(' '), 400, /empty/],
    [agent.call, 'check', command('cli:'), 400, /empty/],
    [agent.call, 'check', file('a.txt'), 400, /no cwd/],
  ];
  for (const [client, route, body, status, message] of calls) {
    const reply = await client.raw('POST', `/api/permissions/${route}`, body);
    assert.equal(reply.status, status);
    assert.match(reply.body.error.message, message);
  }
  assert.deepEqual((await gate.board('GET', '/api/permissions/list')).rules, []);
});

test('evaluating asks nobody and records nothing', async (t) => {
  const gate = await startGate(t);
  assert.equal((await (await gate.addAgent()).evaluate(command('git push'))).result, 'AskUser');
  await gate.waiting(0);
  assert.deepEqual(await gate.audit(), []);
});

test('serve shows its board key once, keeps only hashes, and keeps its files private', async (t) => {
  const first = await spawnServe(t);
  const { env } = first;
  const agent = await first.addAgent();
  for (const name of ['', '/assent.db', '/assent.sock'])
    assert.equal(statSync(env.ASSENT_HOME + name).mode & 0o077, 0, name);
  await first.stop();

  const stored = readFileSync(`${env.ASSENT_HOME}/assent.db`);
  assert.ok(!stored.includes(first.boardKey) && !stored.includes(agent.key));
  assert.deepEqual(Object.keys((await spawnServe(t, { env })).ready), ['url', 'consoleUrl']);
});

test('a port or a data folder in use gets a clear message', async (t) => {
  const { url, env } = await spawnServe(t);
  const samePort = await runCli(['serve', '--port', new URL(url).port], { env: scratchEnvironment() });
  assert.deepEqual([samePort.code, /Port \d+ is in use/.test(samePort.stderr)], [2, true]);
  assert.match((await runCli(['serve', '--port', '0'], { env })).stderr, /already running/);
});
