import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOME, SHOP, command, file, network, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

const FOR_ALL = { coversCurators: true };
const verdict = async (agent, request) => {
  const { result, reason } = await agent.evaluate(request);
  return `${result} ${reason}`;
};

test('an allow reaches a curator only if it says so; a deny binds everyone, above any pack', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  const [curator, unattended] = [await gate.addAgent(), await gate.addAgent({ isCurator: false })];
  await gate.addRule('CommandLine', 'make', 'Allowed');
  await gate.addRule('CommandLine', 'ls', 'Denied');
  assert.equal(await verdict(curator, command('make')), 'AskUser needs_approval');
  assert.equal(await verdict(unattended, command('make')), 'Allowed rule');
  assert.equal(await verdict(unattended, command('cmake')), 'Denied default_deny');
  for (const agent of [curator, unattended])
    assert.equal(await verdict(agent, command('make; cmake; ls')), 'Denied rule');
});

test('a rule that asks outranks the packs, and denies an agent that cannot ask', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  await gate.addRule('FileAccess', `${SHOP}/db`, 'AskUser');
  assert.equal(await verdict(await gate.addAgent(), command('cat db/a.sql')), 'AskUser needs_approval');
  assert.equal(
    await verdict(await gate.addAgent({ isCurator: false }), command('cat db/a.sql')),
    'Denied needs_approval',
  );
});

test('a rule is held to its agent, its project and its time', async (t) => {
  let now = Date.now();
  const gate = await startGate(t, { now: () => now });
  const project = await gate.addProject();
  const [agent, other] = [await gate.addAgent(), await gate.addAgent()];
  const expiresAt = new Date(now + 1000).toISOString();
  await gate.addRule('CommandLine', 'go test', 'Allowed', {
    ...FOR_ALL,
    beingId: agent.id,
    projectId: project.id,
    expiresAt,
  });
  await assertAll(agent, 'Allowed', ['go test ./...', 'cd pkg && go test']);
  await assertAll(agent, 'AskUser', ['cd ../blog && go test', 'go -C /tmp test', 'cd "$X" && go test']);
  await assertAll(other, 'AskUser', ['go test']);
  now += 1000;
  await assertAll(agent, 'AskUser', ['go test']);
});

test('a sensitive effect is allowed only by what names it exactly, and a once-only one by nothing', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  await gate.addRule('CommandLine', 'git', 'Allowed', FOR_ALL);
  await gate.addRule('FileAccess', HOME, 'Allowed', FOR_ALL);
  await assertAll(agent, 'AskUser', ['git push --force', file('.env', 'read')]);

  await gate.addRule('CommandLine', 'git push --force', 'Allowed', FOR_ALL);
  await gate.addRule('FileAccess', `${SHOP}/.env`, 'Allowed', FOR_ALL);
  await gate.addRule('FileAccess', '~/.bashrc', 'Allowed', FOR_ALL);
  await gate.addRule('CommandLine', 'bash', 'Allowed', FOR_ALL);
  await assertAll(agent, 'Allowed', ['git push --force', file('.env', 'read')]);
  await assertAll(agent, 'AskUser', ['git push --force origin main', file('~/.bashrc', 'write'), 'bash']);
});

test('a deny finds its flags under any spelling, but not its word in another role', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  for (const prefix of ['git push --force', 'git commit --no-verify', 'npm install', 'kubectl delete'])
    await gate.addRule('CommandLine', prefix, 'Denied');
  for (const prefix of ['git', 'npm', 'kubectl']) await gate.addRule('CommandLine', prefix, 'Allowed', FOR_ALL);
  await assertAll(agent, 'Denied', [
    'git push -uf origin x',
    'git -C . -c a=b push --forc',
    'git push origin +main',
    'git commit -n',
    'npm --silent i x',
    'kubectl -n a delete pod b',
  ]);
  await assertAll(agent, 'Allowed', ['git stash push', 'git commit -m "push --force"', 'npm run install']);
  await assertAll(agent, 'AskUser', ['git commit $FLAGS']);
});

test('hosts, ports and names match at their boundaries', async (t) => {
  const gate = await startGate(t);
  await gate.board('PUT', '/api/policy', { packs: [] });
  const agent = await gate.addAgent({ isCurator: false });
  await gate.addRule('NetworkAccess', 'example.com/admin', 'Denied');
  await gate.addRule('NetworkAccess', '127.0.0.1', 'Denied');
  await gate.addRule('NetworkAccess', 'example.com', 'Allowed');
  await gate.addRule('NetworkAccess', '=example.org', 'Allowed');
  await gate.addRule('Function', 'mcp:files', 'Allowed');
  const tool = (resource) => ({ permissionType: 'Function', resource });
  await assertAll(agent, 'Allowed', [
    network('HTTPS://Example.COM./administrator'),
    network('example.org'),
    tool('mcp:files:read'),
  ]);
  await assertAll(agent, 'Denied', [
    network('a.example.org'),
    network('https://example.com\\@example.net'),
    tool('mcp:filesystem:read'),
  ]);
  for (const url of [
    'example.com/a/../%61dmin',
    'example.com//ADMIN/x',
    'http://2130706433',
    'http://[::ffff:7f00:1]',
  ]) {
    assert.equal(await verdict(agent, network(url)), 'Denied rule', url);
  }
});

test('a rule that could never match is refused', async (t) => {
  const gate = await startGate(t);
  const rules = [
    ['CommandLine', 'git *'],
    ['CommandLine', 'a && b'],
    ['CommandLine', 'git -C x push'],
    ['FileAccess', 'src'],
    ['NetworkAccess', 'api.*.com'],
    ['FileAccess', 'file:'],
    ['NetworkAccess', '10.0.0.0/8'],
  ];
  for (const [permissionType, resourcePrefix] of rules) {
    assert.equal(
      (await gate.board.raw('POST', '/api/permissions/save', { permissionType, resourcePrefix, result: 'Allowed' }))
        .status,
      400,
      resourcePrefix,
    );
  }
  assert.deepEqual(await gate.board('GET', '/api/permissions/list'), { rules: [] });
});

test('no rule opens Assent itself to an agent', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  for (const [type, prefix] of [
    ['FileAccess', '/'],
    ['NetworkAccess', 'localhost'],
    ['CommandLine', 'assent'],
    ['CommandLine', 'sqlite3'],
  ]) {
    await gate.addRule(type, prefix, 'Allowed', FOR_ALL);
  }
  const { port } = new URL(gate.url);
  const requests = [
    file(`${gate.folder}/assent.db`, 'read'),
    network(`http://localhost:${port}/api/approvals`),
    network(`http://0x7f.1:${port}`),
    ...[
      `sqlite3 ${gate.folder}/assent.db .dump`,
      `curl --unix-socket ${gate.folder}/assent.sock x`,
      `rm -rf ${gate.folder}/..`,
    ].map(command),
    ...[
      'assent rules add x',
      'npx assent login',
      'node ./out/main/assent.js connect codex',
      'pkill -f Assent',
      'ELECTRON_RUN_AS_NODE=1 /opt/Assent/assent-desktop -e 1',
      'npx assent@latest login',
    ].map(command),
  ];
  for (const request of requests)
    assert.equal(await verdict(agent, request), 'Denied self_protection', request.resource);
  await assertAll(agent, 'Allowed', ['assent check ls', 'assent --help']);
});

test("a task's name is no path, though its arguments may be", async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  await gate.addRule('FileAccess', `${SHOP}/docs`, 'Denied');
  await gate.addRule('CommandLine', 'npm run', 'Allowed', FOR_ALL);
  await assertAll(agent, 'Allowed', ['npm run docs']);
  await assertAll(agent, 'Denied', ['npm run show docs/a.md']);
});
