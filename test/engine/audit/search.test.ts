import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { SEGMENT_ROWS } from '../../../src/main/audit/index/row-set.ts';
import { withQuery } from '../../../src/shared/api/call.ts';
import { DAY } from '../../../src/shared/time.ts';
import { command, startGate, until } from '../../support/gate.ts';
import { append, repeat, resourcesOf } from './entries.ts';

const START = Date.UTC(2025, 0, 1);
const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'abAB/.-"*%_\'  \n订单退款é😀'), maxLength });
const time = fc.integer({ min: START, max: START + 10 * DAY });
const FIELDS = {
  agent: fc.constantFrom('one', 'one', 'one-more'),
  project: fc.constantFrom('shop', 'docs'),
  type: fc.constantFrom('CommandLine', 'FileAccess'),
  result: fc.constantFrom('Allowed', 'Denied'),
  reason: fc.constantFrom('rule', 'policy', 'timeout'),
};

function plainScan(rows, { q = '', kind, from, to, sensitive, ...fields }) {
  const words = q.toLowerCase().split(/\s+/);
  return rows.filter(
    (row) =>
      !row.companyId &&
      (kind ? kind === 'all' || row.kind === kind : row.kind !== 'change') &&
      (!from || row.at >= Date.parse(from)) &&
      (!to || row.at < Date.parse(to)) &&
      (!sensitive || row.sensitive) &&
      Object.entries(fields).every(([name, value]) => row[name] === value) &&
      words.every((word) => `${row.resource} ${row.message} agent`.toLowerCase().includes(word)),
  );
}

test('search, paging and the chart agree with a plain scan', async (t) => {
  const { gate, board } = await startGate(t);
  const row = fc.record({
    ...FIELDS,
    resource: text(14),
    message: text(4),
    kind: fc.constantFrom('decision', 'decision', 'refusal', 'change'),
    sensitive: fc.boolean(),
    companyId: fc.constantFrom(undefined, undefined, 'another'),
    at: time,
  });
  const rows = (await fc.sample(row, { seed: 7, numRuns: 2.5 * SEGMENT_ROWS })).map((each, index) => ({
    ...each,
    id: index + 1,
    // Mostly in order, as if the clock had now and then been wrong.
    at: index % 50 === 0 && index < SEGMENT_ROWS ? each.at : START + index * 80_000,
  }));
  append(
    gate,
    ...rows.map((each) => ({ ...each, callerId: each.agent, projectId: each.project, permissionType: each.type })),
  );

  const moment = time.map((at) => new Date(at).toISOString());
  const parts = { ...FIELDS, kind: fc.constantFrom('all', 'change', 'refusal'), sensitive: fc.constant('true') };
  const filters = fc
    .tuple(fc.record({ ...parts, from: moment, to: moment }, { requiredKeys: [] }), fc.nat(9), text(5))
    .map(([filter, skipped, q]) => ({ q, ...Object.fromEntries(Object.entries(filter).slice(skipped)) }));

  let withMatches = 0;
  await fc.assert(
    fc.asyncProperty(
      filters,
      fc.integer({ min: 1, max: 40 }),
      fc.integer({ min: 1, max: rows.length + 9 }),
      async (filter, limit, before) => {
        const expected = plainScan(rows, filter).reverse();
        withMatches += Number(expected.length > 0);
        for (const cursor of [undefined, before]) {
          const ids = expected.map(({ id }) => id).filter((id) => id < (cursor ?? Infinity));
          const { entries, next } = await board('GET', withQuery('/api/audit', { ...filter, limit, before: cursor }));
          assert.deepEqual(
            entries.map(({ id }) => id),
            ids.slice(0, limit),
          );
          assert.equal(next, ids.length > limit ? ids[limit - 1] : undefined);
        }

        const { total, stepMs, bars } = await board(
          'GET',
          withQuery('/api/audit/chart', { ...filter, utcOffset: 330 }),
        );
        assert.equal(total, expected.length);
        for (const { from, allowed, denied } of bars) {
          const start = Date.parse(from);
          const inBar = expected.filter(({ at }) => at >= start && at < start + stepMs);
          assert.deepEqual(
            [allowed + denied, denied],
            [inBar.length, inBar.filter(({ result }) => result === 'Denied').length],
          );
          assert.equal((start + 330 * 60_000) % stepMs, 0);
        }
      },
    ),
    { seed: 11, numRuns: 120 },
  );
  assert.ok(withMatches > 50, `only ${withMatches} of the queries matched anything`);
});

test('finds Chinese, parts of paths and commands, and takes no character as syntax', async (t) => {
  const { gate, audit } = await startGate(t);
  const [commit, path, push, sql] = [
    'git commit -m "修复订单金额"',
    '/home/dev/shop/src/Checkout/total.ts',
    'git push --force-with-lease',
    `psql -c "select * from a where b like '10%'"`,
  ];
  append(gate, ...[commit, path, push, sql].map((resource) => ({ resource })));
  for (const [q, expected] of [
    ['单', [commit]],
    ['订单', [commit]],
    ['金额　修复', [commit]],
    ['订金', []],
    ['kout/tot', [path]],
    ['ＣＨＥＣＫＯＵＴ', [path]],
    ['--force', [push]],
    ['git', [push, commit]],
    ['*', [sql]],
    ["%'", [sql]],
    ['git OR psql', []],
    ['t_tal', []],
    ["'; DROP TABLE audit; --", []],
    ['\0', []],
  ]) {
    assert.deepEqual(resourcesOf(await audit(withQuery('', { q }))), expected, q);
  }
});

test('a decision is found as soon as it is answered, by the names of its agent and project', async (t) => {
  const { audit, addAgent, addProject, addRule } = await startGate(t);
  await addProject();
  const agent = await addAgent({ name: 'Night build', isCurator: false });
  const rule = await addRule('CommandLine', 'deploy', 'Denied');
  for (const resource of ['deploy first', 'deploy second']) {
    await agent.check(command(resource));
    assert.deepEqual(resourcesOf(await audit(`?limit=1&agent=night+BUILD&project=Shop&ruleId=${rule.id}`)), [resource]);
  }
  assert.equal((await audit()).length, 2);
  assert.ok((await audit('?kind=change')).some(({ details }) => details?.includes('deploy')));
});

test('the index is stored as the log grows, and a lost one is built again', async (t) => {
  const { gate, audit, addAgent } = await startGate(t);
  const stored = () => gate.store.all('SELECT number FROM audit_segments').length;
  append(gate, { resource: 'needle' }, ...repeat(2 * SEGMENT_ROWS, (index) => ({ resource: `hay ${index}` })));
  await (await addAgent({ isCurator: false })).check(command('deploy'));
  await until(() => stored() === 2);

  gate.store.run('DELETE FROM audit_segments');
  assert.deepEqual(resourcesOf(await audit('?q=needle')), ['needle']);
  assert.equal(stored(), 2);
});

test('a bad filter is an error that names it, and an agent may not read the log', async (t) => {
  const { board, addAgent } = await startGate(t);
  for (const query of ['result=Maybe', 'from=yesterday', 'limit=0', 'before=x', `q=${'a'.repeat(501)}`]) {
    const { status, body } = await board.raw('GET', `/api/audit?${query}`);
    assert.equal(status, 400);
    assert.ok(body.error.message.startsWith(`${query.split('=')[0]}: `));
  }
  const agent = await addAgent();
  for (const path of ['', '/chart', '/export', '/offers']) {
    assert.equal((await agent.call.raw('GET', `/api/audit${path}`)).status, 403);
  }
});
