import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { file, scratchFolder, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

const WILD = { wildcards: true, coversCurators: true };

async function world(t, files = {}) {
  const home = scratchFolder(files);
  const gate = await startGate(t, { home });
  const cwd = join(home, 'shop');
  await gate.addProject({ root: cwd });
  const agent = await gate.addAgent();
  return { gate, expect: (result, requests) => assertAll(agent, result, requests, { cwd }) };
}

test('a command deny with wildcards holds in any spelling', async (t) => {
  const { gate, expect } = await world(t);
  for (const prefix of ['git push *--force*', 'git stash*', 'mkfs*', '*--no-verify*', 'cat *.log', 'rm -rf /*'])
    await gate.addRule('CommandLine', prefix, 'Denied', WILD);
  await expect('Denied', [
    'git push origin x --force',
    '/usr/bin/git -C . push --force-with-lease',
    'git push -f',
    'A=1 git --no-pager stash pop',
    'mkfs.ext4 disk.img',
    'git commit --no-verify -m x',
    'cat -n a.log b.txt',
    'rm -r -f /srv/x',
  ]);
  await expect('Allowed', ['git log --grep stash', 'cat a.txt', 'git status']);
  await expect('AskUser', ['git push origin x', 'cat "$(ls | head -1)"']);
});

test('a command allow with wildcards covers only known words, and nothing sensitive', async (t) => {
  const { gate, expect } = await world(t);
  await gate.addRule('CommandLine', 'frob run test:*-unit', 'Allowed', WILD);
  await gate.addRule('CommandLine', 'git push * topic', 'Allowed', { ...WILD, exact: true });
  await expect('Allowed', ['frob run test:a-unit', 'frob run test:a-unit --watch', 'git push origin topic']);
  await expect('AskUser', [
    'frob run deploy',
    'frob run test:$X-unit',
    'git push origin topic main',
    'git push origin "a topic"',
    'git push --force origin topic',
    'git push origin topic; frob',
  ]);
  const rule = { permissionType: 'CommandLine', resourcePrefix: '* --version', result: 'Allowed', wildcards: true };
  assert.equal((await gate.board.raw('POST', '/api/permissions/save', rule)).status, 400);
});

test('a path with wildcards', async (t) => {
  const { gate, expect } = await world(t);
  await gate.addRule('FileAccess', '**/private/**', 'Denied', WILD);
  await gate.addRule('FileAccess', '~/shop/*.d?', 'Denied', WILD);
  await gate.addRule('FileAccess', '~/notes/**/*.md', 'Allowed', WILD);
  await gate.addRule('FileAccess', '~/keys/*', 'Allowed', { ...WILD, exact: true });
  const reads = (...paths) => paths.map((path) => file(path, 'read'));
  await expect('Denied', reads('a/Private/b/c', 'C:\\x\\private\\a', 'A.DB', '.x.db', '~/notes/private/a.md'));
  await expect('Allowed', reads('privateer/a', 'src/a.db', '~/notes/a.md', '~/notes/a/b/c.md', '~/keys/a'));
  await expect('AskUser', reads('~/notes/a.txt', '~/notes/a.MD', '~/notes-old/a.md', '~/keys/a/b', '~/keys/a.pem'));
});

test('a search or a recursive change that would reach a wildcard deny is stopped', async (t) => {
  const { gate, expect } = await world(t, {
    'shop/.git/HEAD': '',
    'shop/.gitignore': 'node_modules\n',
    'shop/src/a.ts': '',
    'shop/data/deep/rows.db': '',
    'shop/web/node_modules/x/test.db': '',
  });
  await gate.addRule('FileAccess', '~/shop/**/*.db', 'Denied', WILD);
  await expect('Allowed', ['grep -r x src', 'rg x web', 'grep -r --include=*.ts x .', 'cat src/*', 'ls -R data']);
  await expect('AskUser', ['grep -r x .', 'rg x data', 'grep -r x web', 'cat data/deep/*', 'cp -r src copy']);
  await expect('Denied', ['rm -r data', 'rm data/*/*.db']);
});

test('without the wildcards field, a * in an allow or in an exported rule stays a character', async (t) => {
  const { gate, expect } = await world(t);
  await gate.addRule('CommandLine', 'frob * x', 'Allowed', { coversCurators: true });
  const rules = [{ permissionType: 'CommandLine', resourcePrefix: 'cat *.log', result: 'Denied' }];
  await gate.board('POST', '/api/rules/import', { text: JSON.stringify({ rules }) });
  await expect('Allowed', ["frob '*' x", 'cat a.log']);
  await expect('AskUser', ['frob deploy x']);
});

test('wildcard rules are flagged, placed and exported', async (t) => {
  const { gate } = await world(t);
  await gate.addRule('CommandLine', 'git * main', 'Allowed', WILD);
  await gate.addRule('CommandLine', 'git pull origin main', 'Allowed', { coversCurators: true });
  await gate.addRule('FileAccess', '~/a/**/*.db', 'Denied', WILD);
  await gate.addRule('FileAccess', '~/a/b/c.db', 'Denied');
  await gate.addRule('FileAccess', '~/a/b/c.txt', 'Denied');
  const { rules } = await gate.board('GET', '/api/rules');
  assert.deepEqual(
    rules.map(({ flags }) => flags.broad ?? flags.shadowedBy?.position),
    ['whole_program', 1, undefined, 3, undefined],
  );
  const deny = { permissionType: 'CommandLine', resourcePrefix: '*--force*', result: 'Denied', wildcards: true };
  assert.equal((await gate.board('POST', '/api/rules', deny)).position, 1);
  const exported = await gate.board('GET', '/api/rules/export');
  assert.deepEqual(exported.rules[0], deny);
  const { entries } = await gate.board('POST', '/api/rules/import', { text: JSON.stringify(exported) });
  assert.deepEqual([...new Set(entries.map(({ status }) => status))], ['present']);
});
