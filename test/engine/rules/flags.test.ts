import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { breadthOf } from '../../../src/main/chain/rule-review/breadth.ts';
import { covers, EarlierRules } from '../../../src/main/chain/rule-review/shadows.ts';
import { localMachine } from '../../../src/main/effects/machine.ts';
import { clauseOf } from '../../../src/main/rules/clause.ts';
import { HOME, startGate } from '../../support/gate.ts';

const machine = localMachine(HOME);
const clause = (permissionType, resourcePrefix, rest = {}) =>
  clauseOf({ id: '', permissionType, resourcePrefix, result: 'Allowed', ...rest }, machine);

const BREADTHS = [
  ['FileAccess', 'wide_folder', ['/', '~', '/home', 'C:\\', 'C:\\Users\\someone', '/etc']],
  ['FileAccess', undefined, ['~/shop', '/etc/hosts', 'C:\\Projects']],
  [
    'CommandLine',
    'runs_anything',
    ['bash', 'bash -c', '/usr/bin/python3.12', 'node -e', 'sudo', 'timeout 30', 'npx -y', 'uv run', 'sudo sh'],
  ],
  ['CommandLine', 'whole_program', ['git', 'docker', 'rm -rf']],
  ['CommandLine', undefined, ['git status', 'python3 manage.py', 'node --version', 'npx tsc', 'uv run pytest']],
  ['NetworkAccess', 'shared_suffix', ['com', 'co.uk', 'github.io', 'vercel.app', 's3.amazonaws.com', 'amazonaws.com']],
  [
    'NetworkAccess',
    undefined,
    ['example.com', 'docs.github.io', '=github.io', 'localhost:3000', '10.0.0.7', 'buildbox'],
  ],
  ['Function', 'every_tool', ['mcp', 'mcp:']],
  ['Function', undefined, ['mcp:github']],
];

test('an allow that hands over far more than it seems to is flagged', () => {
  for (const [type, breadth, prefixes] of BREADTHS) {
    for (const prefix of prefixes) {
      assert.equal(breadthOf(clause(type, prefix), HOME), breadth, prefix);
      assert.equal(breadthOf(clause(type, prefix, { result: 'Denied' }), HOME), undefined, prefix);
    }
  }
});

test('the index of earlier rules finds what a plain scan finds', () => {
  const joined = (parts, separator) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((each) => each.join(separator));
  const subject = fc.oneof(
    joined(['a', 'b', '-f'], ' ').map((words) => ['CommandLine', `tool ${words}`]),
    joined(['a', 'A', 'ab'], '/').chain((path) =>
      fc.constantFrom(['FileAccess', `/srv/${path}`], ['FileAccess', `C:/${path}`]),
    ),
    fc
      .tuple(joined(['a', 'b'], '.'), fc.constantFrom('', '/a', '/a/b', ':81'))
      .map(([host, rest]) => ['NetworkAccess', `${host}.test${rest}`]),
    joined(['a', 'b', 'a.b'], ':').map((name) => ['Function', name]),
  );
  const limits = fc.record({
    exact: fc.boolean(),
    beingId: fc.constantFrom(null, 'one'),
    result: fc.constantFrom('Allowed', 'Denied'),
  });
  const clauses = fc.array(
    fc.tuple(subject, limits).map(([each, rest]) => clause(...each, rest)),
    { minLength: 20, maxLength: 40 },
  );
  fc.assert(
    fc.property(clauses, (all) => {
      const earlier = new EarlierRules();
      all.forEach((each, index) => {
        assert.deepEqual(
          earlier.covering(each),
          all.slice(0, index).filter((outer) => covers(outer, each)),
        );
        earlier.add(each);
      });
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('a rule is shadowed only by one that always comes first', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const everyone = { coversCurators: true };
  const cases = [
    ['a broader allow', everyone, true],
    ['a deny', { result: 'Denied' }, true],
    ['an allow that passes curators by', {}, false],
    ["one agent's rule", { ...everyone, beingId: agent.id }, false],
    ['an exact rule', { ...everyone, exact: true }, false],
    ['a rule that is off', { ...everyone, enabled: false }, false],
    ['a rule that will expire', { ...everyone, expiresAt: '2999-01-01T00:00:00Z' }, false],
    ['an expired rule', { ...everyone, expiresAt: '2001-01-01T00:00:00Z' }, false],
  ];
  for (const [index, [, outer]] of cases.entries()) {
    await gate.addRule('CommandLine', `tool${index}`, 'Allowed', outer);
    await gate.addRule('CommandLine', `tool${index} run`, 'Denied');
  }
  const { rules } = await gate.board('GET', '/api/rules');
  for (const [index, [name, , shadows]] of cases.entries())
    assert.equal(rules[2 * index + 1].flags.shadowedBy?.position, shadows ? 2 * index + 1 : undefined, name);
  assert.deepEqual(
    rules.filter(({ flags }) => flags.expired),
    [rules.at(-2)],
  );
});

test('an allow that names a sensitive command is not shadowed by a broader allow', async (t) => {
  const gate = await startGate(t);
  for (const prefix of ['git push', 'git push --force', 'git push origin'])
    await gate.addRule('CommandLine', prefix, 'Allowed');
  const { rules } = await gate.board('GET', '/api/rules');
  assert.deepEqual(
    rules.map(({ flags }) => flags.shadowedBy?.position),
    [undefined, undefined, 1],
  );
});
