import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { HOUR } from '../../../src/shared/time.ts';
import { SHOP, command, file, network, scratchFolder, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

async function desk(t, options) {
  const clock = { now: Date.now() };
  const gate = await startGate(t, { now: () => clock.now, ...options });
  const project = await gate.addProject();
  const agent = await gate.addAgent();
  async function ask(request, answer) {
    const pending = agent.check(typeof request === 'string' ? command(request) : request);
    const [question] = await gate.waiting();
    const outcome = await gate.answer(question, answer);
    return { question, outcome, decision: await pending };
  }
  return { gate, agent, project, clock, ask };
}

test('each duration lasts that long, for that agent alone', async (t) => {
  const { gate, agent, clock, ask } = await desk(t);
  const other = await gate.addAgent();
  for (const [remember, hours] of Object.entries({ '1h': 1, '24h': 24, '7d': 168, '30d': 720 })) {
    await ask('go test ./a', { result: 'Allowed', remember });
    clock.now += hours * HOUR - 1;
    assert.equal((await agent.check(command('go test ./b'))).reason, 'remembered');
    await assertAll(other, 'AskUser', ['go test ./a']);
    clock.now += 1;
    await assertAll(agent, 'AskUser', ['go test ./a']);
  }
});

test('a restart ends remembered answers, but not kept ones', async (t) => {
  const { gate, agent, ask } = await desk(t);
  await ask('go test', { result: 'Allowed', remember: '30d' });
  await ask('go vet', { result: 'Allowed', remember: '7d', keep: true });
  await ask('go build', { result: 'Allowed', remember: 'always' });
  await gate.gate.close();

  const again = await startGate(t, { folder: gate.folder, boardKey: gate.boardKey });
  const evaluate = async (resource) => {
    const reply = await fetch(`${again.url}/api/permissions/evaluate`, {
      method: 'POST',
      headers: { authorization: `Bearer ${agent.key}` },
      body: JSON.stringify({ ...command(resource), cwd: SHOP }),
    });
    return (await reply.json()).reason;
  };
  assert.deepEqual(
    [await evaluate('go test'), await evaluate('go vet'), await evaluate('go build')],
    ['needs_approval', 'rule', 'rule'],
  );
});

test('the suggested scope is the careful one, and covers the request', async (t) => {
  const { agent, ask } = await desk(t);
  const suggestions = [
    ['go test -run X ./...', 'go test'],
    ['npm run dev -- --port 1', 'npm run dev -- --port %number'],
    ['timeout 5 git -C src push origin main', 'git push origin main'],
    ['python3 tools/report.py --all', 'python3 tools/report.py --all'],
    ['python3 -c "print(1)"', "=python3 -c 'print(1)'"],
    ["bash -c 'cargo test'", 'cargo test'],
    ['uv run pytest -q', 'uv run pytest'],
    ['npx some-package a', 'npx some-package a'],
    ['mystery -e code', 'mystery -e code'],
    ['git reset --hard', '=git reset --hard'],
    ['sudo ls', '=sudo ls'],
    ['gh api repos/o/r/issues/1/comments -f body=x', 'POST api.github.com/repos/o/r/issues'],
    [file('~/blog/posts/a.md', 'read'), '/home/dev/blog/posts'],
    [file('~/notes.txt', 'read'), '=/home/dev/notes.txt'],
    [file('.env', 'read'), '=/home/dev/shop/.env'],
    [network('https://example.net/a/b'), 'example.net'],
  ];
  for (const [request, expected] of suggestions) {
    const { outcome } = await ask(request, { result: 'Allowed', remember: '1h' });
    assert.deepEqual(
      outcome.remembered.map(({ resourcePrefix, exact }) => (exact ? '=' : '') + resourcePrefix),
      [expected],
    );
    await assertAll(agent, 'Allowed', [request]);
  }
  await assertAll(agent, 'AskUser', [
    'go run .',
    'git push -f',
    'gh api repos/o/other/issues -f a=b',
    'gh api -X PUT repos/o/r/pulls/1/merge',
    file('~/blog/posts/a.md', 'write'),
    network('example.net', 'write'),
  ]);
});

test('what is once-only or not understood is never remembered', async (t) => {
  const { agent, ask } = await desk(t);
  for (const request of ['bash', '$TOOL x', file('.claude/settings.json', 'write')]) {
    const { outcome, decision } = await ask(request, { result: 'Allowed', remember: 'always' });
    assert.equal(decision.result, 'Allowed');
    assert.partialDeepStrictEqual(outcome, { remembered: [], rules: [] });
    assert.equal(outcome.notRemembered.length, 1);
    await assertAll(agent, 'AskUser', [request]);
  }
});

test('a scope can be widened, but not to something that the request is not', async (t) => {
  const { gate, agent } = await desk(t);
  const pending = agent.check(command('go test ./...'));
  const [question] = await gate.waiting();
  const answer = (resourcePrefix) =>
    gate.answer(question, {
      result: 'Allowed',
      remember: '1h',
      scopes: [{ permissionType: 'CommandLine', resourcePrefix }],
    });
  await assert.rejects(answer('go vet'), /400/);
  await answer('go');
  await pending;
  await assertAll(agent, 'Allowed', ['go vet']);
});

test('"always deny" goes above the allow that it overlaps, and the note reaches the agent', async (t) => {
  const { gate, agent, ask } = await desk(t);
  await gate.addRule('CommandLine', 'git', 'Allowed', { coversCurators: true });
  const { decision } = await ask('git push --force', {
    result: 'Denied',
    remember: 'always',
    message: 'Open a pull request.',
  });
  assert.equal(decision.message, 'Open a pull request.');
  await assertAll(agent, 'Denied', ['git push --force', 'git push -f']);
});

test('identical requests share a question, and remembering settles what it covers', async (t) => {
  const { gate, agent } = await desk(t);
  const first = [agent.check(command('go test ./a')), agent.check(command('go test ./a'))];
  const [question] = await gate.waiting();
  const [covered, other] = [agent.check(command('go test ./b')), agent.check(command('git push'))];
  await gate.waiting(3);
  await gate.answer(question, { result: 'Allowed', remember: '1h' });
  assert.deepEqual(
    (await Promise.all([...first, covered])).map(({ reason }) => reason),
    ['answered', 'answered', 'remembered'],
  );
  assert.equal((await gate.waiting())[0].resource, 'git push');

  await gate.gate.close();
  assert.partialDeepStrictEqual(await other, { result: 'Denied', reason: 'cancelled' });
});

test('no answer denies; allowing it under Missed lets that request through once, for ten minutes', async (t) => {
  const { gate, agent, clock } = await desk(t);
  async function missThenAllow() {
    const pending = agent.check(command('git push'));
    await gate.waiting();
    clock.now += 60_000;
    gate.gate.approvals.expireOverdue();
    assert.partialDeepStrictEqual(await pending, { result: 'Denied', reason: 'timeout' });
    await gate.answer((await gate.board('GET', '/api/approvals')).missed[0], { result: 'Allowed' });
  }
  await missThenAllow();
  assert.partialDeepStrictEqual(await agent.check(command('git push')), { result: 'Allowed', reason: 'answered' });
  await missThenAllow();
  clock.now += 10 * 60_000;
  await missThenAllow();
});

test('a caller that hangs up withdraws its question', async (t) => {
  const { gate, agent } = await desk(t);
  const caller = new AbortController();
  const pending = agent.check(command('git push'), { signal: caller.signal });
  await gate.waiting();
  caller.abort();
  await assert.rejects(pending);
  await gate.waiting(0);
  assert.equal((await gate.audit())[0].reason, 'cancelled');
});

test('a deny or a revocation made while a question waits ends it', async (t) => {
  const { gate, agent } = await desk(t);
  const denied = agent.check(command('git push'));
  await gate.waiting();
  await gate.addRule('CommandLine', 'git push', 'Denied');
  assert.partialDeepStrictEqual(await denied, { result: 'Denied', reason: 'rule' });

  const revoked = agent.check(command('go test'));
  await gate.waiting();
  await gate.board('DELETE', `/api/agent-keys/${agent.keyId}`);
  assert.equal((await revoked).result, 'Denied');
});

test('a repository that is no project yet is offered as one', async (t) => {
  const root = scratchFolder({ '.git/HEAD': '', 'src/a.ts': '' });
  const { agent, ask } = await desk(t);
  const request = { ...file('a.ts', 'write'), cwd: join(root, 'src') };
  const { question } = await ask(request, { result: 'Allowed', addProject: true });
  assert.equal(question.offeredProject.root, root);
  await assertAll(agent, 'Allowed', [request]);
});
