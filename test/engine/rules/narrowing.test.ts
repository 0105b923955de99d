import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

const allow = (gate, prefix, rest) => gate.addRule('CommandLine', prefix, 'Allowed', { coversCurators: true, ...rest });
const listed = async (gate) => (await gate.board('GET', '/api/rules')).rules;

/** A saved prefix, a line that its narrower form still allows, and one that only the prefix allows. */
const TOO_WIDE = [
  [
    'kubectl --context staging -n shop',
    'kubectl --context staging -n shop get pods',
    'kubectl --context staging -n shop scale a --replicas=0',
  ],
  ['az role assignment', 'az role assignment list', 'az role assignment create --role Owner'],
  ['aws ec2', 'aws ec2 describe-vpcs', 'aws ec2 stop-instances'],
  ['psql', 'psql -c "select 1"', 'psql -c "update a set b = 1"'],
  ['gh pr', 'gh pr list', 'gh pr merge 7'],
  ['docker stack', 'docker stack ls', 'docker stack deploy shop'],
  ['brew', 'brew list', 'brew install jq'],
  ['git push', 'git push -u upstream topic', 'git push origin main'],
  ['git push origin', 'git push origin topic', 'git push origin HEAD:main'],
  ['pnpm prisma', 'pnpm prisma', 'pnpm prisma migrate reset'],
  ['python manage.py', 'python manage.py', 'python manage.py flush'],
  ['shopctl db', 'shopctl db', 'shopctl db restore 1'],
];

test('a prefix that stops before the action is flagged, and its narrower form keeps the harmless uses', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  for (const [prefix, harmless, harmful] of TOO_WIDE) {
    const agent = await gate.addAgent();
    const { id } = await allow(gate, prefix, { beingId: agent.id });
    await assertAll(agent, 'Allowed', [harmless, harmful]);
    const { narrower } = (await listed(gate)).at(-1).flags;
    assert.ok(narrower, prefix);

    await gate.board('PATCH', `/api/rules/${id}`, narrower);
    await assertAll(agent, 'Allowed', [harmless]);
    await assertAll(agent, 'AskUser', [harmful]);
    assert.deepEqual((await listed(gate)).at(-1).flags, {}, prefix);
  }
});

test('a prefix that names its action, a deny and a limited rule are not flagged', async (t) => {
  const gate = await startGate(t);
  const prefixes = `npm test, go test, git commit, git log, ls, gh pr create, kubectl get, kubectl apply, terraform plan,
    docker compose up, git push origin main, npm run deploy, shopctl orders list, npm install, uv run pytest`;
  for (const prefix of prefixes.split(/,\s+/)) await allow(gate, prefix);
  await allow(gate, 'helm', { only: 'reading' });
  await allow(gate, 'shopctl db', { exact: true });
  await gate.addRule('CommandLine', 'aws', 'Denied');
  const flagged = (await listed(gate)).filter(({ flags }) => flags.narrower ?? flags.broad);
  assert.deepEqual(
    flagged.map(({ resourcePrefix }) => resourcePrefix),
    [],
  );
});
