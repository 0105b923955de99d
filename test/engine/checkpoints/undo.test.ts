import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { MINUTE } from '../../../src/shared/time.ts';
import { GIT_CACHES, contentsOf, openCheckpoints, repository, sh, summary } from '../../support/checkpoints.ts';
import { scratchFolder } from '../../support/gate.ts';

function setUp(t, root = scratchFolder({ a: 'a0', b: 'b0', c: 'c0' })) {
  const opened = openCheckpoints(t);
  const preview = async (target, session = 'A') =>
    summary(root, (await opened.checkpoints.preview(session, target)).files);
  return { ...opened, root, preview, read: (names) => sh(root, `cat ${names}`) };
}

test('a session, a call or a file is undone after a preview, and so is the undo', async (t) => {
  const { checkpoints, call, root, preview, read } = setUp(t);
  const start = contentsOf(root);
  await call(root, 'printf a1 > a', { files: ['a'] });
  const second = await call(root, 'printf a2 > a; rm b');
  await call(root, 'mkdir -p new/deep; printf d > new/deep/d', { files: ['new/deep/d'] });
  const end = contentsOf(root);

  assert.deepEqual(summary(root, await checkpoints.changes('A', second)), { a: 'changed', b: 'deleted' });
  assert.partialDeepStrictEqual(await checkpoints.diff('A', second, `${root}/a`), { before: 'a1', after: 'a2' });
  assert.deepEqual(await preview(), { a: 'changed', b: 'created', 'new/deep/d': 'deleted' });
  assert.partialDeepStrictEqual(await checkpoints.previewDiff('A', { path: `${root}/a` }), {
    before: 'a2',
    after: 'a0',
  });
  assert.deepEqual(contentsOf(root), end);

  const { undoId } = await checkpoints.undo('A', { path: `${root}/b` });
  assert.equal(read('a b'), 'a2b0');
  await checkpoints.undo('A', { before: second });
  assert.equal(read('a b'), 'a1b0');
  await checkpoints.undo('A');
  assert.deepEqual(contentsOf(root), start);
  assert.equal((await checkpoints.undo('A')).undoId, undefined);
  await checkpoints.undo('A', { before: undoId });
  assert.deepEqual(contentsOf(root), end);
  await assert.rejects(checkpoints.undo('B', { before: second }), { code: 'not_found' });
  await assert.rejects(checkpoints.changes('B', second), { code: 'not_found' });
});

test("the person's changes are kept unless they choose otherwise, and that choice can be undone", async (t) => {
  const { checkpoints, call, root, preview, read } = setUp(t);
  await call(root, 'printf a1 > a; printf b1 > b; mkdir new; printf x > new/x');
  sh(root, 'printf mine > b; printf mine > c');
  await call(root, 'printf b2 >> b', { files: ['b'] });
  sh(root, 'printf mine > a; printf mine > new/mine');
  assert.deepEqual(await preview(), { a: 'changed_since', b: 'changed_between', 'new/x': 'deleted' });
  assert.equal((await checkpoints.undo('A')).kept.length, 2);
  assert.equal(read('a b c new/*'), 'minemineb2minemine');
  const { undoId } = await checkpoints.undo('A', { overwrite: [`${root}/a`] });
  assert.equal(read('a b'), 'a0mineb2');
  await checkpoints.undo('A', { before: undoId });
  assert.equal(read('a'), 'mine');
});

test("another session's edit during a command is its own, and two commands at once are a conflict", async (t) => {
  const { call, begin, root, preview } = setUp(t);
  const { end } = await begin(root, { writes: ['a'] });
  await call(root, 'printf b1 > b', { session: 'B', files: ['b'] });
  await call(root, 'printf c1 > c; printf a1 > a', { session: 'C' });
  await end();
  assert.deepEqual(await preview(), { a: 'changed', c: 'other_session' });
  assert.deepEqual(await preview({}, 'B'), { b: 'changed' });
  assert.deepEqual(await preview({}, 'C'), { c: 'other_session' });
});

test('calls of one session that overlap are no conflict', async (t) => {
  const { checkpoints, call, begin, root, read } = setUp(t);
  const { end } = await begin(root);
  sh(root, 'printf a1 > a');
  await call(root, 'printf a2 > a; printf b1 > b', { files: ['a', 'b'] });
  await call(root, 'printf c1 > c');
  await end();
  assert.deepEqual((await checkpoints.undo('A')).kept, []);
  assert.equal(read('a b c'), 'a0b0c0');
});

test('in a long call, only the files that it names are surely its own', async (t) => {
  const { begin, root, preview, wait } = setUp(t);
  const { end } = await begin(root, { writes: ['a'] });
  sh(root, 'printf a1 > a; printf b1 > b');
  assert.deepEqual(await preview(), { a: 'changed', b: 'changed' });
  wait(MINUTE);
  assert.deepEqual(await preview(), { a: 'unknown_author', b: 'unknown_author' });
  await end();
  assert.deepEqual(await preview(), { a: 'changed', b: 'unknown_author' });
});

test('what changes after a background command is a conflict, unless a known call did it', async (t) => {
  const { call, root, preview } = setUp(t);
  await call(root, 'true', { background: true });
  sh(root, 'printf a1 > a');
  await call(root, 'printf b1 > b', { files: ['b'] });
  await call(root, 'printf c1 > c', { session: 'B' });
  assert.deepEqual(await preview(), { a: 'unknown_author', b: 'changed' });
});

test('commits are undone, a refreshed index is no conflict, and a later commit is one', async (t) => {
  const { checkpoints, call, root, preview } = setUp(t, repository());
  const before = contentsOf(root, GIT_CACHES);
  await call(root, 'echo two >> src/app.js; git commit -qam second; git tag v1');
  sh(root, 'touch -d 2020-01-01 README.md; git status');
  const { undoId, kept } = await checkpoints.undo('A');
  assert.deepEqual([kept, contentsOf(root, GIT_CACHES), sh(root, 'git status --short')], [[], before, '']);

  await checkpoints.undo('A', { before: undoId });
  sh(root, 'echo mine > mine; git add mine; git commit -qm mine');
  assert.deepEqual(await preview(), {
    '.git/index': 'changed_since',
    '.git/refs/heads/main': 'changed_since',
    '.git/refs/tags/v1': 'deleted',
    'src/app.js': 'changed',
  });
  await checkpoints.undo('A');
  assert.equal(sh(root, 'git fsck --no-dangling; git log --format=%s'), 'mine\nsecond\nfirst');
});

test('a repository that the session made is removed whole, unless somebody has used it since', async (t) => {
  const { checkpoints, call, root, preview } = setUp(t);
  await call(root, 'git init -qb main; git add -A; git commit -qm first');
  assert.deepEqual(await preview(), { '.git': 'deleted' });
  const { undoId } = await checkpoints.undo('A');
  assert.ok(!existsSync(`${root}/.git`));
  await checkpoints.undo('A', { before: undoId });
  sh(root, 'git branch mine');
  assert.deepEqual(await preview(), { '.git': 'changed_since' });
  await checkpoints.undo('A');
  assert.equal(sh(root, 'git fsck; git log --format=%s mine'), 'first');
});

test('what a call did outside is named', async (t) => {
  const { checkpoints, call, root } = setUp(t);
  const outside = [
    { kind: 'command', what: 'git push' },
    { kind: 'path', what: '/srv/app.db' },
  ];
  await call(root, 'true', { outside: [outside[0]] });
  checkpoints.begin([], { session: 'A', outside });
  assert.deepEqual((await checkpoints.undo('A')).cannotUndo, outside);
});

test("the sandbox's placeholders are neither listed nor put back", async (t) => {
  const { checkpoints, call, root, preview } = setUp(t, repository());
  const before = contentsOf(root);
  await call(root, 'mkdir .mcp.json .vscode; printf ./ > .git/commondir; touch .git/config.worktree');
  await call(root, 'rmdir .mcp.json; echo {} > .mcp.json', { files: ['.mcp.json'] });
  await call(root, 'rmdir .vscode; rm .git/commondir .git/config.worktree');
  assert.deepEqual(await preview(), { '.mcp.json': 'deleted' });
  await checkpoints.undo('A');
  assert.deepEqual(contentsOf(root), before);
});

test('an edit with no reported end lasts until its file is next seen', async (t) => {
  const { checkpoints, begin, call, root, read } = setUp(t);
  await begin(root, { files: ['a'] });
  sh(root, 'printf a1 > a');
  await begin(root, { files: ['b'] });
  await call(root, 'printf a2 > a; printf b1 > b');
  assert.deepEqual((await checkpoints.undo('A')).kept, []);
  assert.equal(read('a b'), 'a0b0');
});

test('a project that a call deleted whole comes back, and one that a call created goes', async (t) => {
  const { checkpoints, call } = setUp(t);
  const parent = scratchFolder({ 'old/a': 'a0' });
  const before = contentsOf(parent);
  await call(`${parent}/old`, () => sh(parent, 'rm -r old'));
  await call(`${parent}/new`, () => sh(parent, 'mkdir new; touch new/b'));
  await checkpoints.undo('A');
  assert.deepEqual(contentsOf(parent), before);
});

test('a call with no end may never have run, if its client reports ends', async (t) => {
  const { begin, call, root, preview } = setUp(t);
  await call(root, 'printf a1 > a');
  await begin(root);
  sh(root, 'printf mine > b');
  assert.deepEqual(await preview(), { a: 'changed', b: 'unknown_author' });
});

test('a change that a short command does not name is marked, and can be kept', async (t) => {
  const { checkpoints, call, root, read } = setUp(t);
  await call(root, 'printf a1 > a; printf mine > b; printf c1 > c', { writes: ['a'] });
  const { files } = await checkpoints.preview('A');
  assert.deepEqual(
    files.map(({ isAssumed }) => isAssumed),
    [undefined, true, true],
  );
  const { kept } = await checkpoints.undo('A', { keep: [`${root}/b`] });
  assert.deepEqual([summary(root, kept), read('a b c')], [{ b: 'changed' }, 'a0minec0']);
});
