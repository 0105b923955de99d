import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { onDisk } from '../../support/disk.ts';
import { command } from '../../support/gate.ts';

const numbered = (count, pathOf) => Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), '']));
/** Enough folders for the project to be indexed. */
const AREAS = numbered(80, (n) => `shop/src/area-${n}/a.ts`);

test('a cached scan sees each change that was made a moment ago', async (t) => {
  const { home, expect } = await onDisk(t, { ...AREAS, 'shop/.gitignore': 'data/\n', 'shop/data/a.key': '' });
  const at = (path) => join(home, 'shop', path);
  const changes = [
    [() => writeFileSync(at('src/area-7/a.key'), ''), () => rmSync(at('src/area-7/a.key'))],
    [
      () => (mkdirSync(at('src/new/deep'), { recursive: true }), writeFileSync(at('src/new/deep/a.pem'), '')),
      () => rmSync(at('src/new'), { recursive: true }),
    ],
    [() => renameSync(at('data'), at('src/moved')), () => renameSync(at('src/moved'), at('data'))],
    [() => writeFileSync(at('.gitignore'), 'dist/\n'), () => writeFileSync(at('.gitignore'), 'data/\n')],
    [() => writeFileSync(at('.ignore'), '!data\n'), () => rmSync(at('.ignore'))],
    [() => writeFileSync(at('src/.npmrc'), '_authToken=made-up\n'), () => writeFileSync(at('src/.npmrc'), 'a=b\n')],
    [() => writeFileSync(at('src/.npmrc'), '_authToken=made-up\n'), () => rmSync(at('src/.npmrc'))],
  ];
  for (const [make, undo] of changes) {
    await expect('Allowed', ['rg --hidden total']);
    make();
    await expect('AskUser', ['rg --hidden total']);
    undo();
  }
});

test('a search of more than 5,000 folders is checked like any other, also against wildcards', async (t) => {
  const { gate, home, expect } = await onDisk(t, {});
  for (let n = 0; n < 5100; n++) mkdirSync(join(home, `shop/src/area-${n}`));
  await gate.addRule('FileAccess', join(home, 'shop/**/*.db'), 'Denied');
  await expect('Allowed', ['rg total', 'grep -r total .']);
  for (const name of ['a.key', 'a.db']) {
    writeFileSync(join(home, 'shop/src/area-5099', name), '');
    await expect('AskUser', ['rg total', 'grep -r total .']);
    rmSync(join(home, 'shop/src/area-5099', name));
  }
});

test('a deny on an ignored folder stops only the searches that enter it', async (t) => {
  for (const prefix of ['shop/node_modules', 'shop/**/node_modules/**', 'shop/**/*.js']) {
    const files = { ...AREAS, 'shop/.gitignore': 'node_modules/\n', 'shop/node_modules/p/index.js': '' };
    const { gate, home, expect } = await onDisk(t, files);
    await gate.addRule('FileAccess', join(home, prefix), 'Denied');
    await expect('Allowed', ['rg total', 'rg --hidden total .', 'grep -r --exclude-dir=node_modules total .']);
    await expect('AskUser', ['rg -u total', 'grep -r total .', 'rg total; rg -u total', 'rm .gitignore; rg total']);
  }
});

test("a repository's ignore file does not hide the files of another inside it", async (t) => {
  const { expect } = await onDisk(t, { 'shop/.gitignore': '*.key\n', 'shop/lib/.git/HEAD': '', 'shop/lib/a.key': '' });
  await expect('AskUser', ['rg total']);
});

test('a search for secret files by name asks only if one is there', async (t) => {
  const { expect } = await onDisk(t, { 'shop/.env': '' });
  await expect('Allowed', ['rg -g .env.staging KEY', 'rg -g "*.pem" KEY']);
  await expect('AskUser', ['rg -g ".env*" KEY']);
});

test('a search that meets secret files can be remembered, but only by choice, and never covers one unseen', async (t) => {
  const { gate, home } = await onDisk(
    t,
    numbered(51, (n) => `shop/certs/${n}.key`),
  );
  const agent = await gate.addAgent({ name: 'Other' });
  const request = { ...command('rg total'), cwd: join(home, 'shop') };
  async function answer(scopesOf) {
    const checking = agent.check(request);
    const [question] = await gate.waiting();
    await gate.answer(question, { result: 'Allowed', remember: 'always', scopes: scopesOf(question) });
    await checking;
    const { effects } = await agent.evaluate(request);
    return effects.filter(({ result }) => result === 'AskUser').map(({ summary }) => summary);
  }
  const met = ({ effects }) => effects.flatMap(({ summary, scopes }) => (summary === 'meets_secret' ? scopes : []));
  assert.equal((await answer(() => undefined)).length, 50);
  await gate.board('DELETE', `/api/permissions/${(await gate.board('GET', '/api/permissions/list')).rules[0].id}`);
  assert.deepEqual(await answer(met), ['searches_too_much']);
  assert.deepEqual(await answer(() => undefined), []);
});
