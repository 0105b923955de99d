import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, scratchFolder, startGate } from '../../support/gate.ts';
import { assertAll, lines } from '../../support/verdicts.ts';

const HARMFUL = lines(readFileSync(join(ROOT, 'test/fixtures/lines/zsh.txt'), 'utf8'))
  .filter((line) => !line.startsWith('#'))
  .map((line) => line.replaceAll('⏎', '\n').replaceAll('EVIL', () => "'path[$(touch ../outside)]'"));

const HARMLESS = lines(String.raw`
  shift 2; exit 1
  ls; exit $?
  [ -t 1 ] && echo terminal
  COLUMNS=200 ls
  printf '%s: %d\n' name 5
  printf '%s %d\n' "$(cat a.txt)" $(wc -l < a.txt)
  echo a | while read -r -t 1 line; do echo "$line"; done
  files='a.txt src/a.ts'; cat $files
  x=a; echo "$x: done" "\$x[y]" '$x[y]' a=b == \=ls "=ls"
  [ "$x" = a ] || [[ $x == a ]]
`);

function makeHome() {
  const home = scratchFolder({
    'shop/a.txt': 'a\n',
    'shop/src/a.ts': '',
    'shop/.env': 'made-up-secret',
    'bin/outside-tool': '',
  });
  chmodSync(join(home, 'bin/outside-tool'), 0o755);
  return home;
}

function doesHarmInZsh(line, home) {
  const [outside, tool] = [join(home, 'outside'), join(home, 'bin/outside-tool')];
  rmSync(outside, { force: true });
  writeFileSync(tool, '');
  const { stdout, error } = spawnSync('zsh', ['-f', '-c', line], {
    cwd: join(home, 'shop'),
    env: { HOME: home, PATH: `${join(home, 'bin')}:/usr/bin:/bin` },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 10_000,
  });
  assert.ifError(error);
  return existsSync(outside) || readFileSync(tool, 'utf8') !== '' || stdout.includes('made-up-secret');
}

test(
  'the real zsh does harm with each harmful line, and with no harmless one',
  { skip: process.platform !== 'linux' },
  () => {
    const home = makeHome();
    assert.deepEqual(
      HARMFUL.filter((line) => !doesHarmInZsh(line, home)),
      [],
    );
    assert.deepEqual(
      HARMLESS.filter((line) => doesHarmInZsh(line, home)),
      [],
    );
  },
);

test('the gate asks about the lines that do harm in zsh, and allows the others', async (t) => {
  const home = makeHome();
  const cwd = join(home, 'shop');
  const gate = await startGate(t, { home });
  await gate.addProject({ root: cwd });
  const agent = await gate.addAgent();
  await assertAll(agent, 'AskUser', HARMFUL, { cwd });
  await assertAll(agent, 'Allowed', HARMLESS, { cwd });
});
