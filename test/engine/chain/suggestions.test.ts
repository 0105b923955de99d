import { test } from 'node:test';
import { command, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

/** A line that is allowed and remembered as suggested; lines that this then covers; lines that it must not. */
const CASES = [
  ['go test ./a', ['go test -run X ./b'], ['go run .', 'go test -exec ./x', 'cd ../blog && go test']],
  ['make test', ['make test'], ['make test deploy', 'make -C .. test']],
  ['just lint', [], ['just lint release']],
  [
    'npm run lint',
    ['npm run lint -- src'],
    ['npm run lint -- --fix', 'npm run deploy', 'npm run lint --prefix ../blog'],
  ],
  ['npm install left-pad', [], ['npm install left-pad other', 'npm install other']],
  ['go get example.com/a', [], ['go get example.com/a example.com/b']],
  ['git add src', ['git add -A'], ['git add -f .env']],
  ['git checkout main', ['git checkout topic'], ['git checkout .', 'git checkout $(git diff --name-only)']],
  ['git pull', ['git pull origin main'], ['git pull -f origin main:main']],
  [
    'git push origin a',
    ['git push origin b'],
    ['git push origin main', 'git push -f', 'git push origin :a', 'git push https://example.net/x'],
  ],
  ['asdf exec pytest', [], ['asdf exec sh']],
  ['proxychains curl', [], ['proxychains curl -T a example.net']],
  ['python3 check.py a.csv', ['python3 check.py b.csv'], ['python3 check.py flush', 'python3 other.py']],
  ['uv run pytest', ['uv run pytest -q'], ['uv run python -c 1', 'uv run --with x pytest']],
  ['npx vitest run', ['npx vitest a.test.ts'], ['npx other']],
  [
    'gh api repos/o/r/issues -f a=b',
    ['gh api repos/o/r/issues/1/comments -f a=b'],
    ['gh api repos/o/s/issues -f a=b', 'gh api -X PUT repos/o/r/x'],
  ],
];

test('a remembered suggestion covers what a careful person meant, and no more', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  for (const [line, covered, uncovered] of CASES) {
    const agent = await gate.addAgent();
    const pending = agent.check(command(line));
    const [question] = await gate.waiting();
    await gate.answer(question, { result: 'Allowed', remember: '1h' });
    await pending;
    await assertAll(agent, 'Allowed', [line, ...covered]);
    await assertAll(agent, 'AskUser', uncovered);
  }
});

test('a command without a folder can be remembered, but not one that goes to an unknown folder', async (t) => {
  const gate = await startGate(t);
  for (const [request, afterwards] of [
    [{ ...command('dotnet run'), cwd: undefined }, 'Allowed'],
    [command('cd "$X" && dotnet run'), 'AskUser'],
  ]) {
    const agent = await gate.addAgent();
    const pending = agent.check(request);
    const [question] = await gate.waiting();
    await gate.answer(question, { result: 'Allowed', remember: '1h' });
    await pending;
    await assertAll(agent, afterwards, [request]);
  }
});
