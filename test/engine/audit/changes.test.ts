import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LIMITS } from '../../../src/shared/limits.ts';
import { SHOP, command, startGate } from '../../support/gate.ts';

const breakLog = ({ store }) =>
  store.db.exec(
    `CREATE TEMP TRIGGER broken BEFORE INSERT ON audit WHEN new.kind = 'change' BEGIN SELECT RAISE(FAIL, 'disk full'); END`,
  );

test('a change that cannot be logged changes neither the database nor memory', async (t) => {
  t.mock.method(console, 'error', () => {});
  const { gate, board, addAgent, waiting, answer } = await startGate(t);
  const agent = await addAgent();
  const first = agent.check(command('make'));
  await answer((await waiting())[0], { result: 'Allowed', remember: '1h' });
  await first;
  const second = agent.check(command('cmake'));
  await waiting();

  breakLog(gate);
  assert.equal((await board.raw('DELETE', `/api/beings/${agent.id}`)).status, 500);
  assert.equal((await board.raw('PUT', '/api/policy', { packs: [] })).status, 500);
  assert.equal((await agent.evaluate(command('make'))).reason, 'remembered');
  assert.notDeepEqual((await board('GET', '/api/policy')).packs, []);
  await answer((await waiting())[0], { result: 'Allowed' });
  assert.equal((await second).result, 'Allowed');
});

test('a change waits for the disk, and a decision does not', async (t) => {
  const { gate, addAgent, addRule } = await startGate(t);
  const agent = await addAgent();
  const modes = [];
  gate.store.db.function('note_mode', (kind, mode) => void modes.push([kind, mode]));
  gate.store.db.exec(`CREATE TEMP TRIGGER noted AFTER INSERT ON audit
    BEGIN SELECT note_mode(new.kind, (SELECT synchronous FROM pragma_synchronous)); END`);
  await addRule('CommandLine', 'make', 'Denied');
  await agent.check(command('make'));
  const [FULL, NORMAL] = [2, 1];
  assert.deepEqual(modes, [
    ['change', FULL],
    ['decision', NORMAL],
  ]);
});

test('waiting questions are judged again once for a change of several topics', async (t) => {
  const { gate, board, addAgent } = await startGate(t);
  const other = await addAgent();
  const review = t.mock.method(gate.approvals, 'review');
  await board('DELETE', `/api/beings/${other.id}`);
  assert.equal(review.mock.callCount(), 1);
});

test("an agent's request that is over a limit, or cannot be read, is in the log", async (t) => {
  const { addAgent, audit } = await startGate(t);
  const { call } = await addAgent();
  const nested = `${'$('.repeat(500)}ls${')'.repeat(500)}`;
  const requests = [
    ['/api/permissions/check', ' '.repeat(LIMITS.bodyBytes + 1), 413],
    ['/api/permissions/check', command('x'.repeat(LIMITS.resourceLength + 1)), 400],
    ['/api/hooks/claude-code', { cwd: SHOP, tool_name: 'Bash', tool_input: { command: nested } }, 400],
    ['/api/hooks/codex', '{', 400],
  ];
  for (const [path, body, status] of requests) {
    const reply = await call.raw('POST', path, body);
    assert.equal(reply.status, status);
    const expected = {
      kind: 'refusal',
      result: 'Denied',
      resource: `POST ${path}`,
      explanation: reply.body.error.message,
    };
    assert.partialDeepStrictEqual((await audit())[0], expected);
  }
  assert.equal((await call.raw('POST', '/api/permissions/evaluate', '{')).status, 400);
  assert.equal((await audit()).length, requests.length);
});

test('an entry keeps the attempts, the session and the call, redacted', async (t) => {
  const { addAgent, addRule, audit } = await startGate(t);
  await addRule('CommandLine', 'ls', 'Denied');
  const { call } = await addAgent();
  const tool_input = { command: 'API_TOKEN=made-up-value-123 ls' };
  await call('POST', '/api/hooks/claude-code', {
    session_id: 's',
    tool_use_id: 'c',
    cwd: SHOP,
    tool_name: 'Bash',
    tool_input,
  });
  const [entry] = await audit();
  assert.partialDeepStrictEqual(entry, {
    sessionId: 's',
    callId: 'c',
    attempts: [{ resource: 'API_TOKEN=[redacted] ls' }],
  });
});
