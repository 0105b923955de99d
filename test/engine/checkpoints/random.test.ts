import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { GIT_CACHES, contentsOf, openCheckpoints, repository, sh } from '../../support/checkpoints.ts';

const name = fc.constantFrom('a', 'b', 'c d:', '-e\n', '\xe9');
const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
const change = fc.record({
  how: fc.constantFrom('write', 'write', 'append', 'remove', 'link', 'folder', 'move', 'mode', 'git'),
  path,
  other: path,
  bytes: fc.uint8Array({ maxLength: 20 }),
  mode: fc.constantFrom(0o700, 0o750, 0o755, 0o777),
  git: fc.constantFrom(
    'git add -A',
    'git add -A; git commit -qm x',
    'git stash -uq',
    'git gc -q',
    'rm -rf .git/*',
    'rm -rf .git',
  ),
});
const changes = fc.array(change, { minLength: 1, maxLength: 5 });

/** Links are relative and have no dot segments, so nothing leaves the root. */
function apply(root, { how, path, other, bytes, mode, git }) {
  const at = (each) => Buffer.from(`${root}/${each}`, 'latin1');
  const clear = (each) => {
    fs.mkdirSync(at(dirname(each)), { recursive: true });
    fs.rmSync(at(each), { recursive: true, force: true });
    return at(each);
  };
  try {
    if (how === 'write') fs.writeFileSync(clear(path), bytes);
    if (how === 'append') fs.appendFileSync(at(path), bytes);
    if (how === 'remove') clear(path);
    if (how === 'link') fs.symlinkSync(other, clear(path));
    if (how === 'folder') fs.mkdirSync(clear(path));
    if (how === 'move') fs.renameSync(at(path), at(other));
    if (how === 'mode') fs.chmodSync(at(path), mode);
    if (how === 'git') sh(root, `export GIT_DIR=.git; ${git}`);
  } catch {
    // Many random changes are impossible, such as a file inside a file.
  }
}

const stateOf = (root) => ({
  files: contentsOf(root, GIT_CACHES),
  git: sh(root, 'export GIT_DIR=.git; (git ls-files --stage; git rev-list --all --objects) 2>/dev/null || true'),
});

test('after random changes, going back to before any call gives that state, and undoing that gives the last', async (t) => {
  const { checkpoints, call } = openCheckpoints(t);
  const template = repository({ a: 'one', 'b/a': 'two' });
  let runs = 0;
  const property = fc.asyncProperty(
    changes,
    fc.array(changes, { minLength: 1, maxLength: 4 }),
    fc.nat(),
    async (start, calls, pick) => {
      const [root, session] = [`${template}/project`, `session-${runs++}`];
      sh(template, 'rm -rf project; git clone -q --no-hardlinks --template= . project');
      for (const each of start) if (!each.git.startsWith('rm') || each.how !== 'git') apply(root, each);
      const points = [];
      for (const work of calls) {
        const state = stateOf(root);
        points.push({ state, id: await call(root, () => work.forEach((each) => apply(root, each)), { session }) });
      }
      const last = stateOf(root);
      const undo = async (before, expected) => {
        const { undoId, kept, failed, cannotUndo } = await checkpoints.undo(session, { before });
        assert.deepEqual([kept, failed, cannotUndo, stateOf(root)], [[], [], [], expected]);
        return undoId;
      };
      const { id, state } = points[pick % points.length];
      const undoId = await undo(id, state);
      if (undoId) await undo(undoId, last);
      await undo(undefined, points[0].state);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 60, endOnFailure: true });
});
