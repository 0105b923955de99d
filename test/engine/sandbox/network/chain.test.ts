// The real chain's verdicts on a confined command's connections. Nothing here connects to anything.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Recorder } from '../../../../src/main/audit/recorder.ts';
import { connectionJudges } from '../../../../src/main/gate/connections.ts';
import { authenticate } from '../../../../src/main/identity/identify.ts';
import { ownRegistries } from '../../../../src/main/sandbox/network/registries.ts';
import { SHOP, command, network, scratchFolder, startGate } from '../../../support/gate.ts';

async function startCommand(t, { line = 'npm test', home = scratchFolder() } = {}) {
  const served = await startGate(t);
  const { store, events, pipeline, now } = served.gate;
  await served.addProject();
  const agent = await served.addAgent();
  const caller = await authenticate(store, agent.key, now());
  const request = { attempts: [command(line)], cwd: SHOP, sessionId: 'session-1' };
  const { chain } = await pipeline.judge(caller, request);
  const parts = { store, now, pipeline, recorder: new Recorder(store, events), home, environment: {} };
  const judge = connectionJudges(parts)(caller, request, chain.situation);
  async function assertVerdict(expected, authorities) {
    for (const authority of authorities.split(/\s+/)) {
      const [, host, port] = /^(.*):(\d+)$/.exec(authority);
      assert.equal(await judge.evaluate({ host, port: Number(port) }), expected, authority);
    }
  }
  return { ...served, agent, judge, assertVerdict };
}

test('by default loopback and package downloads pass, and any other host is a question', async (t) => {
  const home = scratchFolder({ '.npmrc': 'registry=https://npm.example.com/\n' });
  const { url, agent, assertVerdict } = await startCommand(t, { home });
  const { port } = new URL(url);
  await assertVerdict('Allowed', '127.0.0.1:5432 ::1:5432 registry.npmjs.org:443 pypi.org:443 npm.example.com:443');
  await assertVerdict(
    'AskUser',
    'github.com:443 upload.pypi.org:443 crates.io:443 pypi.org:80 npm.example.com:22 10.0.0.5:443 169.254.0.7:80',
  );
  await assertVerdict(
    'Denied',
    `127.0.0.1:${port} ::1:${port} localhost:${port} 127.9.9.9:${port} 0penai-login.example:443`,
  );

  const outside = { ...network('registry.npmjs.org:443', 'write'), tunnel: { toOwnRegistry: true } };
  const { status, body } = await agent.call.raw('POST', '/api/permissions/evaluate', outside);
  assert.ok(status === 400 || body.result === 'AskUser');
  assert.equal((await agent.evaluate(network('registry.npmjs.org', 'write'))).result, 'AskUser');
});

test('a deny binds a tunnel, whether it names reading, a path or another name for loopback', async (t) => {
  const { addRule, assertVerdict } = await startCommand(t);
  await addRule('NetworkAccess', 'pypi.org', 'Denied', { access: 'read' });
  await addRule('NetworkAccess', 'localhost:5432', 'Denied');
  await addRule('NetworkAccess', 'registry.npmjs.org/left-pad', 'Denied');
  await addRule('NetworkAccess', 'example.com', 'Allowed', { access: 'read', coversCurators: true });
  await addRule('NetworkAccess', 'example.org/docs', 'Allowed', { coversCurators: true });
  await assertVerdict('Denied', 'pypi.org:443 127.0.0.1:5432 ::1:5432');
  await assertVerdict('AskUser', 'registry.npmjs.org:443 example.com:443 example.org:443');
});

test('the question and the log name the command, and the answer can be remembered', async (t) => {
  const line = 'API_TOKEN=made-up-token-12345 node sync.js';
  const { judge, waiting, answer, audit, assertVerdict, agent } = await startCommand(t, { line });
  const decision = judge.check({ host: '10.0.0.5', port: 443, name: 'api.test' }, new AbortController().signal);
  const [question] = await waiting();
  const shown = { resource: '10.0.0.5:443', resolvedName: 'api.test', sessionId: 'session-1' };
  assert.partialDeepStrictEqual(question, { ...shown, runningCommand: line });
  assert.equal(question.effects.length, 1);

  await answer(question, { result: 'Allowed', remember: '1h' });
  assert.equal((await decision).result, 'Allowed');
  assert.partialDeepStrictEqual((await audit())[0], { ...shown, runningCommand: 'API_TOKEN=[redacted] node sync.js' });
  await assertVerdict('Allowed', '10.0.0.5:443');
  await assertVerdict('AskUser', '10.0.0.5:22');
  const elsewhere = await agent.evaluate({ ...network('https://10.0.0.5:443', 'write'), cwd: '/srv/another' });
  assert.equal(elsewhere.result, 'AskUser');
});

test("a background process loses the network with its agent's key", async (t) => {
  const { agent, board, assertVerdict } = await startCommand(t);
  await assertVerdict('Allowed', '127.0.0.1:5432');
  await board('DELETE', `/api/beings/${agent.id}`);
  await assertVerdict('Denied', '127.0.0.1:5432');
});

test('the pack is on for a policy saved before it existed, and stays off once switched off', async (t) => {
  const { gate, board } = await startGate(t);
  const packsAfter = async (stored) => {
    await board('PUT', '/api/policy', {});
    gate.store.run('UPDATE policies SET policy = ?', JSON.stringify({ packs: stored, extras: {}, script: '' }));
    return (await board('GET', '/api/policy')).packs;
  };
  assert.deepEqual(await packsAfter(['project-files']), ['project-files', 'package-downloads']);
  assert.deepEqual(await packsAfter([]), []);
  await board('PUT', '/api/policy', { packs: ['project-files'] });
  assert.deepEqual((await board('GET', '/api/policy')).packs, ['project-files']);
});

test("the person's registries are read from their settings and variables", () => {
  const home = scratchFolder({
    '.npmrc':
      '\uFEFF@shop:registry = https://a.example/npm/\r\n; registry=https://old.example\r\nproxy=http://p.example\r\n',
    '.config/pip/pip.conf': '[global]\nindex-url = https://me:pw@b.example:8443/simple # https://note.example\n',
    '.cargo/config.toml':
      '[source.a]\nregistry = "sparse+https://c.example/"\n[source.b]\nregistry = "https://github.com/a/b"\n',
  });
  assert.deepEqual(
    [...ownRegistries(home, { GOPROXY: 'https://d.example,direct', EDITOR: 'https://e.example' })].sort(),
    ['a.example:443', 'b.example:8443', 'c.example:443', 'd.example:443'],
  );
});
