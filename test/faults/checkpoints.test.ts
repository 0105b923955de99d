import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { contentsOf, openCheckpoints, sh } from '../support/checkpoints.ts';
import { scratchFolder } from '../support/gate.ts';

const FILES = 1500;
const OWN_MOUNTS = ['--map-root-user', '--mount'];
const IS_INSIDE = 'ASSENT_TEST_OWN_MOUNTS';

const nameOf = (index) => `file-${String(index).padStart(4, '0')}`;
const project = () =>
  scratchFolder(Object.fromEntries(Array.from({ length: FILES }, (_, index) => [nameOf(index), `old ${index}`])));

/** Kills the process as soon as `hasBegun` sees its work on the disk. */
async function killDuring(args, hasBegun) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'checkpoint-process.ts'), ...args], { env: {} });
  const exit = once(child, 'exit');
  while (!hasBegun() && child.exitCode === null) await setImmediate();
  child.kill('SIGKILL');
  assert.deepEqual(await exit, [null, 'SIGKILL']);
}

function smallDisk(t) {
  const disk = scratchFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', disk]);
  t.after(() => execFileSync('umount', ['--lazy', disk]));
  const [filler, folder] = [join(disk, 'filler'), join(disk, 'folder')];
  mkdirSync(folder);
  return {
    folder,
    fill: () => assert.throws(() => writeFileSync(filler, Buffer.alloc(5 << 20)), { code: 'ENOSPC' }),
    free: () => rmSync(filler),
  };
}

if (process.env[IS_INSIDE]) {
  test("the data folder's disk fills", async (t) => {
    const { folder, fill, free } = smallDisk(t);
    const { checkpoints, call } = openCheckpoints(t, { folder });
    const root = scratchFolder({ a: 'a0', b: 'b0' });
    await call(root, 'printf a1 > a');
    sh(root, 'printf mine > a; printf b1 > b');
    fill();
    assert.partialDeepStrictEqual(await checkpoints.take(root), { ok: false, reason: 'disk' });
    assert.equal((await checkpoints.preview('A')).files.length, 1);
    await assert.rejects(checkpoints.undo('A', { overwrite: [`${root}/a`] }), /full|ENOSPC/);
    assert.equal(sh(root, 'cat a b'), 'mineb1');
    free();
    await call(root, 'rm b');
    await checkpoints.undo('A', { overwrite: [`${root}/a`] });
    assert.equal(sh(root, 'cat a b'), 'a0b1');
  });

  test("the project's disk fills", async (t) => {
    const { folder: root, fill, free } = smallDisk(t);
    const { checkpoints, call } = openCheckpoints(t);
    sh(root, 'head -c 1500000 /dev/urandom > data');
    const before = contentsOf(root);
    await call(root, 'printf new > data');
    const after = contentsOf(root);
    fill();
    assert.partialDeepStrictEqual(await checkpoints.undo('A'), { restored: [], failed: [{ reason: 'disk_full' }] });
    assert.deepEqual(contentsOf(root), after);
    free();
    await checkpoints.undo('A');
    assert.deepEqual(contentsOf(root), before);
  });
} else {
  const skip = spawnSync('unshare', [...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', scratchFolder()]).status !== 0;
  test('a full disk stops a checkpoint or an undo, and loses nothing', { skip }, () => {
    const { status, stdout } = spawnSync('unshare', [...OWN_MOUNTS, process.execPath, import.meta.filename], {
      env: { PATH: process.env.PATH, [IS_INSIDE]: '1' },
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout);
    assert.match(stdout, /pass 2/);
  });

  test('after a kill in the middle of a checkpoint, the next one is whole', async (t) => {
    const [folder, root] = [scratchFolder(), project()];
    const before = contentsOf(root);
    const objects = join(folder, 'checkpoints.git/objects');
    await killDuring([folder, root, 'call'], () => existsSync(objects) && readdirSync(objects).length > 50);
    const { checkpoints, call } = openCheckpoints(t, { folder });
    assert.deepEqual([checkpoints.calls('killed'), contentsOf(root)], [[], before]);
    await call(root, 'rm file-*');
    await checkpoints.undo('A');
    assert.deepEqual(contentsOf(root), before);
    sh(folder, 'git --git-dir=checkpoints.git fsck');
  });

  test('an undo that was killed leaves whole files, and can be finished or undone', async (t) => {
    const root = project();
    const before = contentsOf(root);
    const first = openCheckpoints(t);
    await first.call(root, `for name in file-*; do echo new $name > $name; done; rm ${nameOf(20)}`);
    await first.close();
    const after = contentsOf(root);

    await killDuring([first.folder, root, 'undo'], () => existsSync(join(root, nameOf(20))));
    const halfway = contentsOf(root, /assent-undo/);
    assert.notDeepEqual(halfway, before);
    for (const path of Object.keys(before)) assert.ok([before[path], after[path]].includes(halfway[path]), path);

    const { checkpoints, wait } = openCheckpoints(t, { folder: first.folder });
    wait(1000);
    await checkpoints.undo('A', { before: checkpoints.calls('A').at(-1).id });
    assert.deepEqual(contentsOf(root), after);
    await checkpoints.undo('A');
    assert.deepEqual(contentsOf(root), before);
  });
}
