import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { GIT_CACHES, contentsOf, openCheckpoints, repository, sh, summary } from '../../support/checkpoints.ts';
import { scratchFolder } from '../../support/gate.ts';

const storedText = (folder) => sh(folder, 'git --git-dir=checkpoints.git cat-file --batch-all-objects --batch');

test('one undo brings back files, the index, the stash and unpushed commits after the loss of everything', async (t) => {
  const { checkpoints, call, folder } = openCheckpoints(t);
  const root = repository({ '.gitignore': '*.sqlite3\n', 'src/app.js': 'one\n' });
  sh(
    root,
    `echo two >> src/app.js; git commit -qam unpushed; git gc -q; git branch fix.env; git branch build/x
     echo stashed >> src/app.js; git stash -q; echo staged > staged.txt; git add staged.txt; echo more >> staged.txt
     head -c 3000000 /dev/urandom > app.sqlite3; mkdir -m 700 empty; ln -s src/app.js link; ln -s /nowhere dangling
     printf x > $'odd \\n"%2F\\\\name'; printf y > $'latin\\xe9'; printf z > 中文; printf w > ./-rf; chmod 640 中文`,
  );
  const before = contentsOf(root);
  await call(root, 'find . -mindepth 1 -delete');
  const { failed, kept, cannotUndo } = await checkpoints.undo('A');
  assert.deepEqual([failed, kept, cannotUndo], [[], [], []]);
  assert.deepEqual(contentsOf(root), before);
  assert.equal(sh(root, 'git fsck --no-dangling; git log --format=%s; git stash list | wc -l'), 'unpushed\nfirst\n1');
  sh(folder, 'git --git-dir=checkpoints.git fsck --strict');
});

test('a checkpoint changes nothing in the project, runs nothing of it, and ignores its attributes', async (t) => {
  const { checkpoints, call } = openCheckpoints(t);
  const root = repository();
  const marker = join(scratchFolder(), 'ran');
  sh(
    root,
    `printf '* text=auto eol=lf ident filter=x' > .gitattributes; printf 'a\\r\\n$Id$\\r\\n' > crlf.txt
     for key in filter.x.clean filter.x.smudge core.fsmonitor; do git config $key 'touch ${marker}'; done
     for hook in post-checkout post-index-change reference-transaction; do
       printf '#!/bin/sh\\ntouch ${marker}' > .git/hooks/$hook; chmod +x .git/hooks/$hook
     done`,
  );
  const before = contentsOf(root);
  await call(root, 'true');
  assert.deepEqual(contentsOf(root), before);
  await call(root, 'rm crlf.txt');
  await checkpoints.undo('A');
  assert.deepEqual(contentsOf(root), before);
  assert.ok(!existsSync(marker));
});

test('secret files, dependencies and ignored build folders are left out, and an undo says so', async (t) => {
  const { checkpoints, call, folder } = openCheckpoints(t);
  const root = repository({ '.gitignore': 'dist/\nout/\n', 'build/icon.svg': 'tracked', 'out/kept.txt': 'forced' });
  sh(
    root,
    `git add -f out; mkdir -p node_modules/a dist target; echo DEPENDENCY > node_modules/a/x; echo BUILT > dist/x
     echo source > target/x; echo TOKEN=hunter2 > .env`,
  );
  await call(root, 'rm -r .env node_modules dist build out target');
  const { restored, cannotUndo } = await checkpoints.undo('A');
  assert.deepEqual(Object.keys(summary(root, restored)), ['build/icon.svg', 'out/kept.txt', 'target/x']);
  assert.deepEqual(cannotUndo.map(({ kind, what }) => `${kind} ${what.slice(root.length)}`).sort(), [
    'generated /dist',
    'generated /node_modules',
    'secret /.env',
  ]);
  assert.doesNotMatch(storedText(folder), /hunter2|DEPENDENCY|BUILT/);
});

test('editing .gitignore does not hide a recorded folder', async (t) => {
  const { checkpoints, call } = openCheckpoints(t);
  const root = scratchFolder({ 'build/notes.md': 'mine' });
  await call(root, 'echo build > .gitignore');
  const id = await call(root, 'rm -r build');
  await checkpoints.undo('A', { before: id });
  assert.equal(readFileSync(join(root, 'build/notes.md'), 'utf8'), 'mine');
});

test('what is too large is named, and an undo never deletes it', async (t) => {
  const { checkpoints, begin } = openCheckpoints(t);
  const root = repository({ '.gitignore': 'data/\n', 'notes.md': 'small' });
  sh(root, 'truncate -s 51M film.mov; mkdir data; for n in $(seq 11); do truncate -s 49M data/$n; done');
  const { checkpoint, end } = await begin(root);
  assert.deepEqual(checkpoint.tooLarge.sort(), [`${root}/data`, `${root}/film.mov`]);
  assert.deepEqual(checkpoints.tooLarge(root).sort(), checkpoint.tooLarge);
  sh(root, 'mv film.mov clip.mov; truncate -s 60M notes.md');
  await end();
  const { kept, cannotUndo } = await checkpoints.undo('A');
  assert.deepEqual(summary(root, kept), { 'notes.md': 'not_recorded' });
  assert.deepEqual(cannotUndo.map(({ what }) => what).sort(), [`${root}/clip.mov`, `${root}/film.mov`]);
  await checkpoints.undo('A', { overwrite: [`${root}/notes.md`] });
  assert.equal(sh(root, 'cat notes.md; ls *.mov'), 'smallclip.mov');
});

test('a project that is missing has an empty checkpoint; one that is linked or too large has none', async (t) => {
  const { checkpoints } = openCheckpoints(t, { checkpointMegabytes: 1 });
  assert.partialDeepStrictEqual(await checkpoints.take('/home/dev/shop'), { ok: true, tooLarge: [] });
  assert.ok((await checkpoints.take('/home/dev/shop', ['/home/dev/shop/a/b'])).ok);
  const root = scratchFolder({ 'real/big': 'x'.repeat(2 << 20) });
  sh(root, 'ln -s real link');
  assert.equal((await checkpoints.take(`${root}/link`)).reason, 'linked');
  const checkpoint = await checkpoints.take(root);
  assert.equal(checkpoint.reason, 'too_large');
  checkpoints.begin([checkpoint], { session: 'A' });
  assert.deepEqual((await checkpoints.preview('A')).cannotUndo, [{ kind: 'no_checkpoint', what: 'too_large' }]);
});

test("a worktree's commits and its link to the repository are undone", async (t) => {
  const { checkpoints, call } = openCheckpoints(t);
  const main = repository();
  const root = join(scratchFolder(), 'feature');
  sh(main, `git worktree add -q ${root}`);
  sh(root, 'echo mine > mine.txt; git add -A; git commit -qm unpushed');
  const before = [contentsOf(main, GIT_CACHES), contentsOf(root)];
  await call(root, 'git reset -q --hard HEAD~; git reflog expire --expire=now --all; git gc -q --prune=now; rm .git');
  await checkpoints.undo('A');
  assert.deepEqual([contentsOf(main, GIT_CACHES), contentsOf(root)], before);
  assert.equal(sh(root, 'git fsck --no-dangling; git status --short; git log -1 --format=%s'), 'unpushed');
});

test("a .git file that names another project's repository brings nothing of it in", async (t) => {
  const { begin, folder } = openCheckpoints(t);
  const other = repository();
  sh(other, `git config user.name PRIVATE; git worktree add -q ${scratchFolder()}/theirs`);
  for (const target of ['.git', '.git/worktrees/theirs']) {
    const root = scratchFolder({ '.git': `gitdir: ${other}/${target}\n` });
    assert.deepEqual((await begin(root)).checkpoint.paths, [root]);
  }
  assert.doesNotMatch(storedText(folder), /PRIVATE/);
});

test('submodules and nested repositories come back, from above and from inside', async (t) => {
  const { checkpoints, call } = openCheckpoints(t);
  const root = repository();
  sh(
    root,
    `git -c protocol.file.allow=always submodule -q add ${repository()} lib; git clone -q ${repository()} nested
     for each in lib nested; do (cd $each; echo x > x; git add x; git commit -qm unpushed; echo y > y); done`,
  );
  const before = contentsOf(root);
  await call(root, 'rm -rf lib nested .git/modules');
  await checkpoints.undo('A');
  assert.deepEqual(contentsOf(root), before);
  await call(`${root}/lib`, 'git reset -q --hard HEAD~', { session: 'B' });
  await checkpoints.undo('B');
  assert.equal(sh(root, 'cd lib; git log -1 --format=%s; git status --short'), 'unpushed\n?? y');
});

test('a link is never followed, when recording or when restoring', async (t) => {
  const { checkpoints, call, folder } = openCheckpoints(t);
  const outside = scratchFolder({ 'app.js': 'OUTSIDE', 'target.txt': 'OUTSIDE', 'shared.txt': 'hard link' });
  const untouched = contentsOf(outside);
  const root = scratchFolder({ 'src/app.js': 'one', 'lib/app.js': 'two', 'a.txt': 'a', 'b.txt': 'b' });
  const before = contentsOf(root);
  await call(
    root,
    `rm -r src lib/app.js a.txt b.txt; ln -s ${outside} src; ln -s ${outside}/target.txt a.txt
     ln ${outside}/shared.txt b.txt`,
  );
  sh(root, `rmdir lib; ln -s ${outside} lib`);
  const { failed } = await checkpoints.undo('A');
  assert.partialDeepStrictEqual(failed, [{ path: `${root}/lib/app.js`, reason: 'blocked' }]);
  sh(root, 'rm lib');
  await checkpoints.undo('A');
  assert.deepEqual(contentsOf(root), before);
  assert.deepEqual(contentsOf(outside), untouched);
  assert.doesNotMatch(storedText(folder), /OUTSIDE/);
});

test('a change that keeps the size and the time is seen, also after a restart', async (t) => {
  const first = openCheckpoints(t);
  const root = scratchFolder({ 'a.txt': 'one' });
  sh(root, 'touch -d 2020-01-01 a.txt; sleep 0.05');
  await first.call(root, 'true');
  await first.close();
  assert.equal(readdirSync(join(first.folder, 'checkpoints.git/scans')).length, 1);
  const { checkpoints, call } = openCheckpoints(t, { folder: first.folder });
  await call(root, 'printf two > a.txt; touch -d 2020-01-01 a.txt');
  await checkpoints.undo('A');
  assert.equal(sh(root, 'cat a.txt'), 'one');
});

test('checkpoints go on after a person deletes their folder', async (t) => {
  const { checkpoints, call, folder } = openCheckpoints(t);
  const root = scratchFolder({ 'a.txt': 'one' });
  sh(root, 'sleep 0.05');
  await call(root, 'true');
  rmSync(join(folder, 'checkpoints.git'), { recursive: true });
  await call(root, 'rm a.txt', { session: 'B' });
  await checkpoints.undo('B');
  assert.equal(sh(root, 'cat a.txt'), 'one');
});

test('a call that fills the project, or damages an object in place, is still undone', async (t) => {
  const { checkpoints, call } = openCheckpoints(t, { checkpointMegabytes: 1 });
  const root = repository();
  const before = contentsOf(root, /big/);
  await call(root, 'sleep 0.05');
  await call(
    root,
    `for n in 1 2 3; do truncate -s 2M big$n; done; rm README.md
     for object in .git/objects/??/*; do chmod u+w $object; echo > $object; done`,
  );
  const { kept } = await checkpoints.undo('A');
  assert.deepEqual(Object.keys(summary(root, kept)), []);
  assert.deepEqual(contentsOf(root, /big/), before);
});

test('the data folder is not recorded when it is inside the project', async (t) => {
  const root = scratchFolder({ 'data/note': 'one' });
  const { checkpoints, call } = openCheckpoints(t, { folder: `${root}/data` });
  await call(root, 'echo two > data/note');
  assert.deepEqual((await checkpoints.preview('A')).files, []);
});

test('the repository around a project is recorded, unless it is the home folder', async (t) => {
  const checkout = repository({ 'shop/a': 'a0', 'other/b': 'b0' });
  const { checkpoints, call } = openCheckpoints(t);
  await call(`${checkout}/shop`, 'rm -rf a ../.git');
  await checkpoints.undo('A');
  assert.equal(sh(checkout, 'git fsck; git status --short; git log --format=%s'), 'first');
  const { paths } = await openCheckpoints(t, { home: checkout }).checkpoints.take(`${checkout}/shop`);
  assert.deepEqual(paths, [`${checkout}/shop`]);
});

test("no token in a settings file is recorded, and git's settings come back without it", async (t) => {
  const { checkpoints, call, folder } = openCheckpoints(t);
  const token = `ghp_${'madeUp123'.repeat(4)}`;
  const root = repository();
  sh(
    root,
    `git remote add origin https://dev:${token}@example.com/shop.git; echo save-exact=true > .npmrc
     echo '{"mcpServers": {"a": {"env": {"GITHUB_TOKEN": "${token}"}}}}' > .mcp.json`,
  );
  await call(root, 'git config user.name Other');
  await checkpoints.undo('A');
  assert.match(sh(root, 'git remote get-url origin'), /madeUp/);
  const before = await call(root, 'rm -rf .git .npmrc .mcp.json');
  const { cannotUndo } = await checkpoints.undo('A', { before });
  assert.deepEqual(cannotUndo.map(({ what }) => what).sort(), [`${root}/.git/config`, `${root}/.mcp.json`]);
  assert.equal(sh(root, 'cat .npmrc; git remote get-url origin'), 'save-exact=true\nhttps://example.com/shop.git');
  assert.doesNotMatch(storedText(folder), /madeUp/);
});

test('a build folder that holds a database is recorded, and a named write in another is reported', async (t) => {
  const { checkpoints, call } = openCheckpoints(t);
  const root = repository({ '.gitignore': 'build\ndist\n', 'build/app.js': 'built', 'dist/index.html': 'by hand' });
  await checkpoints.take(root);
  sh(root, 'printf rows > build/app.sqlite3');
  await call(root, 'rm -r build dist/index.html', { writes: ['build', 'dist/index.html'] });
  const { cannotUndo } = await checkpoints.undo('A');
  assert.equal(sh(root, 'cat build/app.sqlite3'), 'rows');
  assert.deepEqual(cannotUndo, [{ kind: 'generated', what: `${root}/dist/index.html` }]);
});

test('a checkout, and a part of an ignored data folder, are not taken for build output', async (t) => {
  const { checkpoints, call } = openCheckpoints(t);
  const root = repository({ '.gitignore': 'data\ndist\n', 'data/out/result.csv': 'rows', 'dist/index.html': 'page' });
  sh(root, 'git -C dist init -q; mkdir data/dist; touch data/dist/built');
  await call(root, 'rm -r data dist');
  const { cannotUndo } = await checkpoints.undo('A');
  assert.equal(sh(root, 'cat data/out/result.csv dist/index.html'), 'rowspage');
  assert.deepEqual(cannotUndo, [{ kind: 'generated', what: `${root}/data/dist` }]);
});
