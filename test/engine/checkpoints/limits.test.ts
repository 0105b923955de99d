import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DAY } from '../../../src/shared/time.ts';
import { contentsOf, openCheckpoints, sh } from '../../support/checkpoints.ts';
import { scratchFolder } from '../../support/gate.ts';

const MEGABYTE = 2 ** 20;
const EXPIRED = [{ kind: 'no_checkpoint', what: 'expired' }];

/** Pruning spares objects of the last two seconds. */
const age = (folder) => sh(folder, 'find checkpoints.git/objects -type f -exec touch -d "1 minute ago" {} +');

test('checkpoints past the limit in days are deleted, and an undo says so', async (t) => {
  const { checkpoints, call, folder, wait } = openCheckpoints(t, { checkpointDays: 2 });
  const root = scratchFolder({ a: 'OLDEST', b: 'b0' });
  await call(root, 'printf a1 > a');
  await call(root, 'printf a2 > a');
  wait(3 * DAY);
  await call(root, 'printf a3 > a; rm b');
  age(folder);
  await checkpoints.prune();
  assert.doesNotMatch(sh(folder, 'git --git-dir=checkpoints.git cat-file --batch-all-objects --batch'), /OLDEST/);
  assert.deepEqual((await checkpoints.undo('A')).cannotUndo, EXPIRED);
  assert.equal(sh(root, 'cat a b'), 'a2b0');
});

test('the oldest checkpoints make room under the limit in bytes, while new ones are made', async (t) => {
  const { checkpoints, call, folder } = openCheckpoints(t, { checkpointMegabytes: 3 });
  const root = scratchFolder({ kept: 'kept' });
  for (let round = 0; round < 10; round++) await call(root, 'head -c 500000 /dev/urandom > data');
  // These writes start prunings. One that is still running would delete new objects once they are backdated.
  await checkpoints.prune();
  age(folder);
  assert.ok((await checkpoints.prune()) <= 3 * MEGABYTE);
  assert.ok(parseInt(sh(folder, 'du -sb --apparent-size checkpoints.git/objects/*/* -c | tail -1')) <= 3 * MEGABYTE);

  const before = contentsOf(root);
  age(folder);
  const [id] = await Promise.all([call(root, 'rm data kept'), checkpoints.prune()]);
  assert.deepEqual((await checkpoints.undo('A', { before: id })).failed, []);
  assert.deepEqual(contentsOf(root), before);
  assert.partialDeepStrictEqual(await checkpoints.undo('A'), { failed: [], cannotUndo: EXPIRED });
});

test("a saved scan keeps its objects while its project's calls expire", async (t) => {
  const first = openCheckpoints(t);
  const root = scratchFolder({ a: 'a0' });
  await first.call(root, 'sleep 0.05');
  await first.close();
  const { checkpoints, call, folder, wait } = openCheckpoints(t, { folder: first.folder });
  wait(20 * DAY);
  age(folder);
  await checkpoints.prune();
  await call(root, 'rm a', { session: 'B' });
  await checkpoints.undo('B');
  assert.equal(sh(root, 'cat a'), 'a0');
});
