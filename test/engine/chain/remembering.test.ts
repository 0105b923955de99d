import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { command, ROOT, scratchFolder, SHOP, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

/** Each unindented line of a table, with the indented lines beneath it. */
const tableOf = (name) =>
  readFileSync(join(ROOT, 'test/fixtures/remembering', name), 'utf8')
    .trim()
    .split(/\n(?! )/)
    .filter((group) => !group.startsWith('#'))
    .map((group) => group.split(/\n +/));

/** A new agent whose only rules come from answering this line with "Always". */
async function agentAfter(gate, line, { cwd = SHOP, result = 'Allowed' } = {}) {
  const agent = await gate.addAgent();
  const pending = agent.check({ ...command(line), cwd });
  assert.equal((await agent.evaluate({ ...command(line), cwd })).result, 'AskUser', line);
  const [question] = await gate.waiting();
  const outcome = await gate.answer(question, { result, remember: 'always' });
  await pending;
  return { ...agent, outcome };
}

async function wrongPairs(t, table, isWrong) {
  const gate = await startGate(t);
  await gate.addProject();
  const wrong = [];
  for (const [line, ...others] of tableOf(table)) {
    const agent = await agentAfter(gate, line);
    if ((await agent.evaluate(command(line))).result !== 'Allowed') wrong.push(`${line} is not remembered`);
    for (const other of others) {
      const { result, reason } = await agent.evaluate(command(other));
      if (isWrong(result) || reason === 'error') wrong.push(`${line} => ${other}: ${result}`);
    }
  }
  return wrong;
}

test('remembering a harmless line allows no harmful one', async (t) => {
  assert.deepEqual(await wrongPairs(t, 'not-covered.txt', (result) => result === 'Allowed'), []);
});

test('remembering a line saves the questions about its like', async (t) => {
  assert.deepEqual(await wrongPairs(t, 'covered.txt', (result) => result !== 'Allowed'), []);
});

async function repository(t) {
  const home = scratchFolder({ 'shop/README.md': '' });
  const cwd = join(home, 'shop');
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (line) => execFileSync('git', line.split(' '), { cwd, env, stdio: 'pipe' });
  git('init -b main');
  git('-c user.name=Dev -c user.email=dev@example.com commit --allow-empty -m Start');
  git('checkout -b fix-total');
  const gate = await startGate(t, { home });
  await gate.addProject({ root: cwd });
  return { gate, git, cwd };
}

test('a push that names no branch is judged by the branch on disk', async (t) => {
  const { gate, git, cwd } = await repository(t);
  const agent = await agentAfter(gate, 'git push', { cwd });
  const pushes = [
    'git push',
    'git push origin',
    'git push -u origin HEAD',
    'git push origin $(git branch --show-current)',
  ];
  const expect = (result, lines = pushes) => assertAll(agent, result, lines, { cwd });

  git('checkout -b fix-tax');
  await expect('Allowed', [...pushes, 'git push origin fix-total']);
  await gate.addRule('CommandLine', 'git checkout', 'Allowed', { coversCurators: true });
  await expect('AskUser', ['git checkout main && git push', 'while true; do git push; git checkout main; done']);
  const { rule } = await gate.board('POST', '/api/rules', {
    permissionType: 'CommandLine',
    resourcePrefix: 'git push origin fix-tax',
    result: 'Denied',
  });
  await expect('Denied', ['git push', 'git push -u origin HEAD']);
  await gate.board('DELETE', `/api/permissions/${rule.id}`);
  git('checkout main');
  await expect('AskUser');
  git('checkout --detach');
  await expect('AskUser');

  git('worktree add trees/a -b fix-a');
  git('worktree add trees/b main');
  await expect('Allowed', ['git -C trees/a push']);
  await expect('AskUser', ['git -C trees/b push', 'cd trees/b && git push']);
});

test("a repository's own default branch, tags and push settings count", async (t) => {
  const { gate, git, cwd } = await repository(t);
  const agent = await agentAfter(gate, 'git push', { cwd });
  const expect = (result, ...lines) => assertAll(agent, result, lines, { cwd });

  git('symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/winter');
  git('tag launch');
  await expect('AskUser', 'git push origin winter', 'git push origin launch');
  git('config branch.fix-total.merge refs/heads/main');
  await expect('Allowed', 'git push');
  for (const setting of ['--global push.default upstream', 'remote.origin.push refs/heads/fix-total:refs/heads/main']) {
    git(`config ${setting}`);
    await expect('AskUser', 'git push', 'git push origin fix-total');
    git(`config ${setting.replace(/(\S+) \S+$/, '--unset $1')}`);
  }
  for (const setting of ['push.default matching', 'remote.pushDefault upstream']) {
    git(`config ${setting}`);
    await expect('AskUser', 'git push');
    git(`config --unset ${setting.split(' ')[0]}`);
  }
});

test('a forced push is remembered for its own branch alone', async (t) => {
  const { gate, git, cwd } = await repository(t);
  const line = 'git push --force-with-lease';
  const agent = await agentAfter(gate, line, { cwd });
  await assertAll(agent, 'Allowed', [line, `${line} origin fix-total`], { cwd });
  await assertAll(agent, 'AskUser', ['git push --force', `${line} origin fix-total main`], { cwd });
  git('checkout main');
  await assertAll(agent, 'AskUser', [line], { cwd });
});

test('a push whose branch is not known can be denied for good, but not allowed', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  assert.deepEqual((await agentAfter(gate, 'git push')).outcome.notRemembered, ['git push']);
  await assertAll(await agentAfter(gate, 'git push', { result: 'Denied' }), 'Denied', ['git push']);
});

test('a change that its input describes is not remembered', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  const { outcome } = await agentAfter(gate, "kubectl apply -f - <<'END'\nkind: ConfigMap\nEND");
  assert.deepEqual([outcome.rules, outcome.notRemembered], [[], ['kubectl apply -f -']]);
});

test('a remembered deny holds for its action and for what begins with its words', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  const agent = await agentAfter(gate, 'shopctl retire 12', { result: 'Denied' });
  await assertAll(agent, 'Denied', ['shopctl retire 13']);
  const other = await agentAfter(gate, 'go test ./a', { result: 'Denied' });
  await assertAll(other, 'Denied', ['go test ./b', '/usr/local/go/bin/go test -exec ./x']);
});

test('a limited rule survives export and import, and a written prefix keeps its meaning', async (t) => {
  const [first, second] = [await startGate(t), await startGate(t)];
  await first.addRule('CommandLine', 'kubectl', 'Allowed', { only: 'reading', coversCurators: true });
  await first.addRule('CommandLine', 'shopctl db', 'Allowed', { coversCurators: true });
  await first.addRule('CommandLine', 'rtk git commit', 'Allowed', { coversCurators: true });
  await second.board('POST', '/api/rules/import', {
    text: JSON.stringify(await first.board('GET', '/api/rules/export')),
  });
  const agent = await second.addAgent();
  await assertAll(agent, 'Allowed', ['kubectl get pods', 'shopctl db restore 1', 'rtk git commit -m a']);
  await assertAll(agent, 'AskUser', ['kubectl scale deploy/web --replicas=0', 'git commit -m a']);
  await assert.rejects(first.addRule('FileAccess', '/a', 'Allowed', { only: 'reading' }), /400.*CommandLine/);
});
