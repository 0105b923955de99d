import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { startGate } from '../../support/gate.ts';
import { TEAM_MODE, makeCertificate, tlsClient } from '../../support/team.ts';

const { ca, files } = makeCertificate('IP:127.0.0.1', 5);

test('a refused change leaves the gate listening as it was, and saves nothing', async (t) => {
  const gate = await startGate(t);
  const before = await gate.board('GET', '/api/deployment');
  const squatter = createServer().listen(Number(new URL(gate.url).port), '127.0.0.2');
  t.after(() => squatter.close());
  const isTaken = await once(squatter, 'listening').then(
    () => true,
    () => false,
  );

  const refusals = [
    [{ bind: 'lan' }, /loopback only/],
    [{ ...TEAM_MODE, ...files, keyFile: ca }, /not a private key/],
    [{ ...TEAM_MODE, ...files, certFile: ca }, /not the key of/],
    ...(isTaken ? [[{ ...TEAM_MODE, bind: 'custom', address: '127.0.0.2' }, /in use/]] : []),
  ];
  for (const [changes, reason] of refusals) await assert.rejects(gate.board('PUT', '/api/deployment', changes), reason);
  assert.deepEqual(await gate.board('GET', '/api/deployment'), before);
  assert.equal(gate.gate.store.get("SELECT 1 FROM settings WHERE name = 'deployment'"), undefined);

  const { url } = await gate.board('PUT', '/api/deployment', { ...TEAM_MODE, ...files });
  assert.equal((await tlsClient(url, ca, gate.boardKey)('GET', '/api/auth')).mode, 'authenticated');
  await assert.rejects(tlsClient(url, undefined, gate.boardKey)('GET', '/api/auth'), /not trusted/);
});

test('serve refuses an unsafe pair with its reason', async () => {
  const { code, stderr } = await runCli(['serve', '--port', '0', '--mode', 'authenticated', '--exposure', 'public']);
  assert.equal(code, 2);
  assert.match(stderr, /explicit https URL/);
});

test('the doctor fails a public gate for what it only warns a private one of', async (t) => {
  const env = scratchEnvironment();
  const gate = await startGate(t, { folder: env.ASSENT_HOME, home: env.HOME });
  await gate.board('PUT', '/api/settings', { port: 0 });
  const change = (changes) => runCli(['mode', ...changes.split(' ')], { env });
  await gate.gate.close();
  const doctor = async (...args) => {
    const { checks } = JSON.parse((await runCli(['doctor', '--json', ...args], { env })).stdout);
    return Object.fromEntries(checks.map(({ check, status }) => [check, status]));
  };
  const all = (status) => ({
    configuration: status,
    secrets: status,
    'file-modes': status,
    database: 'pass',
    port: 'pass',
    clock: 'pass',
  });

  chmodSync(gate.gate.folder.database, 0o644);
  await change(`--mode authenticated --cert ${files.certFile} --key ${files.keyFile}`);
  assert.partialDeepStrictEqual(await doctor(), all('warn'));
  await change('--exposure public --public-url https://gate.example.com');
  assert.partialDeepStrictEqual(await doctor(), all('fail'));
  assert.equal((await doctor('--repair'))['file-modes'], 'pass');
  assert.equal(statSync(gate.gate.folder.database).mode & 0o777, 0o600);
});
