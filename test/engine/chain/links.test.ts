import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { file, scratchFolder, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

for (const neighbours of [0, 40]) {
  test(`a deny follows a link that is made later or re-pointed, beside ${neighbours} other denies`, async (t) => {
    const home = scratchFolder({ 'shop/one/a.txt': '', 'shop/two/a.txt': '', 'shop/two/a.db': '' });
    const cwd = join(home, 'shop');
    const gate = await startGate(t, { home });
    await gate.addProject({ root: cwd });
    await gate.addRule('FileAccess', '~/shop/current', 'Denied');
    await gate.addRule('FileAccess', '~/shop/later/*.db', 'Denied', { wildcards: true });
    for (let each = 0; each < neighbours; each++) await gate.addRule('FileAccess', `~/shop/n${each}`, 'Denied');
    const agent = await gate.addAgent();
    const expect = (result, path) => assertAll(agent, result, [file(path, 'read')], { cwd });
    function point(link, target) {
      rmSync(join(cwd, link), { force: true });
      symlinkSync(target, join(cwd, link));
    }
    // With the clock ahead, the folders' times count as settled, as they do in real use.
    t.mock.method(Date, 'now', () => new Date().getTime() + neighbours * 100);

    await expect('Allowed', 'one/a.txt');
    point('current', 'one');
    await expect('Denied', 'one/a.txt');
    point('hop', 'two');
    point('current', 'hop');
    await expect('Denied', 'two/a.txt');
    await expect('Allowed', 'one/a.txt');
    point('hop', 'one');
    await expect('Denied', 'one/a.txt');

    await expect('Allowed', 'two/a.db');
    point('later', 'two');
    await expect('Denied', 'two/a.db');
  });
}

test('a deny with wildcards also covers the target of a link that it matches', async (t) => {
  const home = scratchFolder({ 'shop/store/one': '', 'shop/store/two': '', 'shop/app/a.txt': '' });
  const cwd = join(home, 'shop');
  const gate = await startGate(t, { home });
  await gate.addProject({ root: cwd });
  await gate.addRule('FileAccess', '**/*.db', 'Denied', { wildcards: true });
  const agent = await gate.addAgent();
  const expect = (result, path) => assertAll(agent, result, [file(path, 'read')], { cwd });

  await expect('Allowed', 'store/one');
  symlinkSync('../store/one', join(cwd, 'app/live.db'));
  await expect('Denied', 'store/one');
  rmSync(join(cwd, 'app/live.db'));
  symlinkSync('../store/two', join(cwd, 'app/live.db'));
  await expect('Denied', 'store/two');
  await expect('Allowed', 'store/one');
});
