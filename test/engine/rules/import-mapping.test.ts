import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { ROOT, scratchFolder, SHOP, startGate } from '../../support/gate.ts';
import { assertHookResults } from '../../support/hook-results.ts';

const exported = ({ board }) => board('GET', '/api/rules/export');
const importing = ({ board }, file, rest) =>
  board('POST', '/api/rules/import', { text: JSON.stringify(file), ...rest });

test('mapped agents and projects take their rules, with the paths inside them', async (t) => {
  const [from, to] = [await startGate(t), await startGate(t, { home: '/Users/dev' })];
  const ids = { beingId: (await from.addAgent({ name: 'Coder' })).id, projectId: (await from.addProject()).id };
  await from.addRule('FileAccess', `${SHOP}/data`, 'Denied');
  await from.addRule('FileAccess', '~/shop/**/*.db', 'Denied');
  await from.addRule('FileAccess', `${SHOP}-old`, 'Denied');
  await from.addRule('CommandLine', `dotnet run --project=${SHOP}/api '${SHOP}/a b'`, 'Allowed', {
    ...{ ...ids, folder: `${SHOP}/api`, coversCurators: true },
  });
  const root = "/srv/dev's store";
  const agent = await to.addAgent({ name: 'Writer' });
  await to.addProject({ name: 'store', root });
  const folder = scratchFolder({ 'rules.json': JSON.stringify(await exported(from)) });
  const cli = (...args) =>
    runCli(['rules', 'import', join(folder, 'rules.json'), ...args], {
      env: scratchEnvironment({ ASSENT_HOME: to.folder, ASSENT_BOARD_KEY: to.boardKey }),
    });

  const { stdout } = await cli('--dry-run');
  assert.match(stdout, /--map-agent Coder=AGENT\n.*\/home\/dev='~'\n.*--map-project \/home\/dev\/shop=PROJECT/);
  await assert.rejects(importing(to, await exported(from), { agents: { Codr: null } }), /no agent named.*Coder/);
  const done = await cli(
    '--map-agent',
    'Coder=Writer',
    '--map-project',
    `${SHOP}=store`,
    '--map-project',
    '/home/dev=~',
  );
  assert.match(done.stdout, /Added 4; already here 0; left out 0.\n$/);
  assert.equal((await exported(to)).rules[2].resourcePrefix, '/Users/dev/shop-old');
  const line = { command: `dotnet run --project="${root}/api" "${root}/a b"` };
  await assertHookResults(to, agent, 'claude-code', [
    ['Denied', 'Read', { file_path: `${root}/data/a.txt` }, { cwd: root }],
    ['Denied', 'Read', { file_path: `${root}/var/a.db` }, { cwd: root }],
    ['Passed', 'Bash', line, { cwd: `${root}/api` }],
    ['AskUser', 'Bash', line, { cwd: root }],
  ]);
});

test('an export imports whole, with the newer fields and past the limits on other files', async (t) => {
  const [from, to] = [await startGate(t), await startGate(t)];
  await from.addRule('CommandLine', 'kubectl', 'Allowed', { only: 'reading', description: 'Read \uFFFD' });
  await from.addRule('CommandLine', 'make test-*', 'Allowed', { wildcards: true, outside: true });
  const rules = Array.from({ length: 20_001 }, (_, at) => ({
    ...{ permissionType: 'DataAccess', resourcePrefix: `table${at}`, result: 'Denied' },
    description: 'A long note. '.repeat(28),
  }));
  const reply = await fetch(`${from.url}/api/rules/export`, { headers: { authorization: `Bearer ${from.boardKey}` } });
  const text = (await reply.text()).replace(/\]\s*\}\s*$/, `,${JSON.stringify(rules).slice(1)}}`);
  assert.ok(text.length > 8 * 1024 * 1024);
  await to.board('POST', '/api/rules/import', { text });
  assert.deepEqual(await exported(to), JSON.parse(text));
});

test('an export of release 0.1.0 means the same', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ name: 'Coder' });
  await gate.addProject({ root: '/srv/shop' });
  const saved = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/rule-files/export-0.1.0.json'), 'utf8'));
  const { sources } = await gate.board('POST', '/api/rules/import/preview', { text: JSON.stringify(saved) });
  assert.ok(sources.folders.some(({ root }) => root === SHOP));
  const { entries } = await importing(gate, saved, { folders: { [SHOP]: 'shop' } });
  assert.deepEqual(new Set(entries.map(({ status }) => status)), new Set(['new']));
  const cwd = '/srv/shop';
  await assertHookResults(gate, agent, 'claude-code', [
    ['Denied', 'Read', { file_path: '/srv/shop/data/a.txt' }, { cwd }],
    ['Denied', 'Bash', { command: 'terraform destroy' }, { cwd }],
    ['Passed', 'Bash', { command: 'dotnet build' }, { cwd }],
    ['Passed', 'Bash', { command: "dotnet test 'a*'" }, { cwd }],
    ['AskUser', 'Bash', { command: 'dotnet test ab' }, { cwd }],
  ]);
});
