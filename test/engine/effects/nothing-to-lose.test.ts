import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { mock, test } from 'node:test';
import { command, scratchFolder, startGate } from '../../support/gate.ts';
import { lines } from '../../support/verdicts.ts';

const GIT = 'git -c user.name=Dev -c user.email=dev@example.com';
const START = `git init -qb main; echo 1 | tee a.ts b.ts c.ts; git add .; ${GIT} commit -qm Start`;
const sh = (script, cwd) => execSync(script, { cwd, env: { PATH: process.env.PATH, HOME: cwd }, stdio: 'ignore' });

async function inRepository(t, script) {
  const home = scratchFolder({ 'shop/.gitignore': '*.log\n' });
  const cwd = join(home, 'shop');
  sh(`${START}; ${script}; true`, cwd);
  const gate = await startGate(t, { home });
  await gate.addProject({ root: cwd });
  const agent = await gate.addAgent();
  async function expect(isSensitive, text) {
    const wrong = [];
    for (const line of lines(text)) {
      const { effects } = await agent.evaluate({ ...command(line), cwd });
      if (effects.some(({ sensitive }) => sensitive) !== isSensitive) wrong.push(line);
    }
    assert.deepEqual(wrong, []);
  }
  return { gate, agent, cwd, expect };
}

test('restoring a file destroys work only if it has a change, or may have one by then', async (t) => {
  const script = 'echo 2 | tee b.ts c.ts new.ts x.log; git update-index --assume-unchanged c.ts';
  const { expect } = await inRepository(t, script);
  await expect(
    false,
    `git checkout -- a.ts
    git restore a.ts
    git status; git checkout main -- a.ts
    git checkout a.ts && git stash pop`,
  );
  await expect(
    true,
    `git checkout -- b.ts
    git checkout -- c.ts
    git checkout .
    git restore '*.ts'
    git checkout other -- new.ts
    git restore -s other x.log
    git checkout -f main
    git checkout --ours b.ts
    git stash pop && git checkout a.ts
    mv new.ts a.ts; git restore a.ts
    git restore a.ts; git stash pop; git restore a.ts
    for n in 1 2; do git restore a.ts; git stash pop; done
    git -c core.pager=./x checkout -- a.ts
    GIT_WORK_TREE=../blog git checkout -- a.ts
    git read-tree HEAD`,
  );
});

test('a branch is work until another branch has its commits', async (t) => {
  const script = `git branch merged; git checkout -qb own; ${GIT} commit -qm Own --allow-empty; git branch twin;
    git checkout -qb alone; ${GIT} commit -qm Alone --allow-empty; git checkout -q main; git update-ref refs/remotes/origin/main main`;
  const { expect } = await inRepository(t, script);
  await expect(
    false,
    `git branch -D merged
    git checkout main && git branch -D own && git checkout -b own
    git fetch && git reset --hard origin/main`,
  );
  await expect(
    true,
    `git branch -D alone
    git branch -f alone main
    git branch -D own twin alone
    git branch -D own; git branch -D twin
    git branch -D main
    git branch -M merged alone
    git checkout alone && git reset --hard origin/main
    git reset --hard HEAD~1`,
  );
});

test('taking one side of a conflict loses nothing until the conflict has been resolved by hand', async (t) => {
  const script = `git checkout -qb side; echo 2 | tee a.ts b.ts; ${GIT} commit -qam Side; git checkout -q main;
    echo 3 | tee a.ts b.ts; ${GIT} commit -qam Main; ${GIT} merge side; echo resolved > b.ts`;
  const { expect } = await inRepository(t, script);
  await expect(false, 'git checkout --theirs a.ts');
  await expect(true, 'git checkout --ours b.ts\ngit checkout --ours .');
});

test('an answer for a harmless discard does not cover the same words once they would lose work', async (t) => {
  const { gate, agent, cwd } = await inRepository(t, 'true');
  const request = { ...command('git checkout -- a.ts'), cwd };
  const checking = agent.check(request);
  const [question] = await gate.waiting();
  assert.ok(question.effects[0].scopes.every(({ exact }) => !exact));
  await gate.answer(question, { result: 'Allowed', remember: 'always' });
  await checking;
  assert.equal((await agent.evaluate(request)).result, 'Allowed');
  sh('echo 2 > a.ts', cwd);
  assert.equal((await agent.evaluate(request)).result, 'AskUser');
});

test('a stale lock, a repository in scratch and a new secret file there are not worth a question', async (t) => {
  const { cwd, expect } = await inRepository(t, 'touch .git/index.lock');
  const scratch = scratchFolder({ '.env': 'A=1\n', 'trial/x': '' });
  sh(`${START}; echo 2 > a.ts`, join(scratch, 'trial'));
  await expect(false, `git -C ${scratch}/trial reset --hard HEAD~1\necho A=1 > ${scratch}/new/.env`);
  await expect(true, `rm .git/index.lock\necho > ${scratch}/.env\necho > ${scratch}/.envrc\necho > ${cwd}/.env`);
  const later = Date.now() + 60_000;
  const clock = mock.method(Date, 'now', () => later);
  t.after(() => clock.mock.restore());
  await expect(false, 'rm -f .git/index.lock');
  await expect(true, 'rm .git/index\necho > .git/index.lock');
});
