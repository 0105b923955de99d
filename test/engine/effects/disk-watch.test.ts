import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { DiskWatch } from '../../../src/main/effects/disk-watch.ts';
import { localMachine } from '../../../src/main/effects/machine.ts';
import { RepositoryFinder } from '../../../src/main/effects/repositories.ts';
import { withStatCache } from '../../../src/main/effects/stat-cache.ts';
import { scratchFolder } from '../../support/gate.ts';

const put = (root, path) => {
  mkdirSync(join(root, path, '..'), { recursive: true });
  writeFileSync(join(root, path), 'new');
};

/** Each has a path that is read while it is missing, and a change that makes it appear. */
const APPEARING = {
  'in its folder': ['kept/file', (root) => put(root, 'kept/file')],
  'with its folders': ['kept/a/b/file', (root) => put(root, 'kept/a/b/file')],
  'behind a link': ['link/file', (root) => put(root, 'kept/file')],
  'behind a link that dangled': ['dangling/file', (root) => put(root, 'later/file')],
  'in place of a file': ['plain/file', (root) => (rmSync(join(root, 'plain')), put(root, 'plain/file'))],
  'in a folder that was swapped': [
    'kept/file',
    (root) => (
      put(root, 'next/file'),
      renameSync(join(root, 'kept'), join(root, 'old')),
      renameSync(join(root, 'next'), join(root, 'kept'))
    ),
  ],
};

test('a missing file that appears is a change, and other changes are not', async (t) => {
  // The watch trusts only a folder's time that is some seconds old.
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 60_000 });
  const machine = localMachine();
  const hasChanged = (watch) => watch.hasChanged(withStatCache(machine).disk);
  for (const [name, [path, change]] of Object.entries(APPEARING)) {
    const root = scratchFolder({ 'kept/other': '', plain: '' });
    symlinkSync('kept', join(root, 'link'));
    symlinkSync('later', join(root, 'dangling'));
    const watch = new DiskWatch();
    assert.equal(watch.recording(machine.disk).text(join(root, path)), '');
    put(root, 'kept/unrelated');
    assert.deepEqual([hasChanged(watch), hasChanged(watch)], [false, false], name);
    // File times are coarser than the clock.
    await sleep(20);
    change(root);
    assert.equal(hasChanged(watch), true, name);
  }
});

test('a link that appears beneath a missing folder is a change', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 60_000 });
  const [machine, root, watch] = [localMachine(), scratchFolder({ other: '' }), new DiskWatch()];
  const hasChanged = () => watch.hasChanged(withStatCache(machine).disk);
  assert.equal(watch.recording(machine.disk).kind(join(root, 'a/b/link')), undefined);
  assert.deepEqual([hasChanged(), hasChanged()], [false, false]);
  mkdirSync(join(root, 'a/b'), { recursive: true });
  symlinkSync(root, join(root, 'a/b/link'));
  assert.equal(hasChanged(), true);
});

test('a repository that appears or goes is noticed by the next look', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 60_000 });
  const machine = localMachine();
  const finder = new RepositoryFinder(machine.disk);
  const root = scratchFolder({ '.git/HEAD': '', 'a/b/file': '', 'c/file': '' });
  symlinkSync('c', join(root, 'link'));
  const around = (path) => finder.around(join(root, path), withStatCache(machine).disk);
  const paths = ['a/b/file', 'a/missing/file', 'link/file'];
  assert.deepEqual([...paths, ...paths].map(around), Array(6).fill(root));
  await sleep(20);
  for (const folder of ['a', 'c']) put(root, `${folder}/.git`);
  assert.deepEqual(paths.map(around), [join(root, 'a'), join(root, 'a'), join(root, 'link')]);
  for (const folder of ['a', 'c']) rmSync(join(root, folder, '.git'));
  assert.deepEqual(paths.map(around), Array(3).fill(root));

  const { disk: outdated } = withStatCache(machine);
  outdated.kind(join(root, 'c/.git'));
  await sleep(20);
  put(root, 'c/.git');
  finder.around(join(root, 'c'), outdated);
  assert.equal(around('c/file'), join(root, 'c'));
});
