import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { onDisk } from '../../support/disk.ts';
import { httpClient } from '../../support/gate.ts';
import { assertAll, lines } from '../../support/verdicts.ts';

const TOKEN = `ghp_${'m4deUp'.repeat(6)}`;

/** A project that is a real repository, with one commit. */
async function inRepository(t, files = {}) {
  const world = await onDisk(t, {
    '.gitconfig': '[user]\nname = Dev\nemail = dev@example.com\n',
    'shop/.gitignore': '.env\nbuild/\ndata/\nout/\n__pycache__/\nnode_modules/\n',
  });
  const shop = join(world.home, 'shop');
  const git = (...args) =>
    execFileSync('git', ['-C', shop, ...args], {
      env: { PATH: process.env.PATH, HOME: world.home },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const write = (contents) => {
    for (const [path, text] of Object.entries(contents)) {
      mkdirSync(dirname(join(shop, path)), { recursive: true });
      writeFileSync(join(shop, path), text);
    }
  };
  const commit = (contents) => {
    write(contents);
    git('add', '-f', '--', ...Object.keys(contents));
    git('commit', '-m', 'Change');
  };
  rmSync(join(shop, '.git'), { recursive: true });
  git('init', '-b', 'main');
  git('add', '-A');
  commit({ 'README.md': 'Shop\n', ...files });
  return { ...world, shop, git, write, commit };
}

test('git prints a repository without secrets unasked', async (t) => {
  const { expect, commit, write } = await inRepository(t);
  commit({ 'src/a.ts': 'a' });
  write({ '.env': 'A=1', 'src/a.ts': 'b' });
  await expect(
    'Allowed',
    lines(`
    git diff
    git diff HEAD~1 -- src
    git show
    git show no-such-commit
    git log -p --all
    git diff $(git merge-base main HEAD)
    git grep a HEAD
    git status -v
    git stash show -p
    git remote -v && git config -l
    git ls-files | xargs cat
    git cat-file -p HEAD
    git fetch && git log --oneline origin/main
  `),
  );
  await expect('AskUser', ['git fetch && git diff origin/main']);
});

test('a secret that is only in history is asked about when git would print it', async (t) => {
  const { expect, commit, git } = await inRepository(t);
  commit({ 'deploy/server.key': 'made-up\n' });
  const blob = git('rev-parse', 'HEAD:deploy/server.key');
  git('tag', 'hidden', blob);
  git('rm', 'deploy/server.key');
  git('commit', '-m', 'Remove');
  commit({ 'src/a.ts': 'a' });
  await expect(
    'AskUser',
    lines(`
    git show HEAD~1
    git show --stat -p HEAD~2
    git show -s ${blob}
    git show hidden
    git cat-file blob ${blob}
    git show $(git rev-parse HEAD~1)
    git show :/Remove
    git log -p
    git log -2 -U1
    git log -p -1 -S made
    git log -p -1 --diff-filter=D
    git log -p -- deploy
    cd src && git log -p
    git diff HEAD~2
    git diff HEAD~2..HEAD -- 'dep*'
    git diff HEAD~2:deploy HEAD:src
    git diff-tree -p HEAD~1
    git whatchanged -p
    git reflog -p
    git range-diff HEAD~3..HEAD~2 HEAD~2..HEAD
    git merge-tree HEAD~3 HEAD HEAD~2
    git grep made HEAD~2
    git for-each-ref --format='%(raw)'
  `),
  );
  await expect(
    'Allowed',
    lines(`
    git diff
    git show
    git show --stat HEAD~1
    git show HEAD~1:README.md
    git log --stat
    git log -p -1
    git log -p -- src
    git log -p src/a.ts
    git diff HEAD~1
    git diff HEAD~3
    git diff --name-only HEAD~2
    git diff $(git rev-parse HEAD~2) -- src
    git grep made
  `),
  );
});

test('a tracked secret is asked about only when it has changed, or a search reads it', async (t) => {
  const { expect, write, git, shop } = await inRepository(t, { '.env': 'A=1\n' });
  utimesSync(join(shop, '.env'), 1, 1);
  git('status');
  write({ 'src/a.ts': 'a' });
  await expect('Allowed', ['git diff', 'git diff HEAD', 'git status -vv']);
  await expect('AskUser', [
    'git grep A',
    'git ls-files | xargs cat',
    'git ls-files | while read f; do cat < "$f"; done',
  ]);
  write({ '.env': 'A=22\n' });
  await expect('AskUser', ['git diff', 'git status -vv']);
  await expect('Allowed', ['git diff --cached', 'git diff src', 'git diff --stat']);
  git('stash');
  await expect('AskUser', ['git stash show -p', 'git stash list -p']);
});

test('a settings file is a secret in a diff only if some version of it holds a token', async (t) => {
  const { expect, commit } = await inRepository(t, { '.npmrc': 'auto-install-peers=true\n' });
  await expect('Allowed', ['git show', 'git diff $(git merge-base main HEAD)']);
  commit({ '.mcp.json': `{ "env": { "GITHUB_TOKEN": "${TOKEN}" } }\n` });
  commit({ '.mcp.json': '{}\n' });
  await expect('AskUser', ['git show', 'git log -p']);
  await expect('Allowed', ['git show HEAD~2']);
});

test('an allowed git command does not cover the secrets that it prints', async (t) => {
  const { expect, gate, write } = await inRepository(t);
  await gate.addRule('CommandLine', 'git', 'Allowed', { coversCurators: true });
  await expect('Allowed', ['git add -A && git diff --cached', 'git format-patch -1 --stdout']);
  write({ 'server.key': 'made-up' });
  await expect('AskUser', ['git add -A && git diff --cached', 'git add -A && git commit -m x && git show']);
});

test('git does not print a denied folder unasked', async (t) => {
  const { expect, gate, shop, commit, git } = await inRepository(t);
  commit({ 'private/plan.txt': 'a', 'notes/a.draft': 'a' });
  const tree = git('rev-parse', 'HEAD:private');
  git('rm', '-r', 'private');
  git('commit', '-m', 'Remove');
  commit({ 'src/a.ts': 'a' });
  await gate.addRule('FileAccess', join(shop, 'private'), 'Denied');
  await expect('AskUser', ['git show HEAD~1', 'git log -p', `git show ${tree}:plan.txt`]);
  await expect('Allowed', ['git show', 'git log -p -- notes']);
  await gate.addRule('FileAccess', join(shop, '**/*.draft'), 'Denied', { wildcards: true });
  await expect('AskUser', ['git log -p -- notes']);
  await expect('Allowed', ['git show']);
});

test('looking into a repository runs none of its hooks, filters or configured programs', async (t) => {
  const { expect, git, write, home, shop, commit } = await inRepository(t, {
    '.gitattributes': '* filter=a diff=a merge=a\n',
  });
  commit({ 'src/a.ts': 'a' });
  const marker = join(home, 'ran');
  const program = join(shop, '.git/hooks/post-index-change');
  mkdirSync(dirname(program), { recursive: true });
  writeFileSync(program, `#!/bin/sh\ntouch ${marker}\n`, { mode: 0o755 });
  const settings =
    'filter.a.clean filter.a.process diff.a.textconv diff.a.command diff.external merge.a.driver core.fsmonitor core.pager gpg.program';
  for (const name of settings.split(' ')) git('config', name, program);
  git('config', 'filter.a.required', 'true');
  // An entry that is as new as the index makes git compare its contents.
  utimesSync(join(shop, '.git/index'), 1, 1);
  write({ 'README.md': 'Shoe\n' });
  await expect('Allowed', [
    'git diff',
    'git diff HEAD',
    'git diff-files -p',
    'git status -v',
    'git log -p -S a',
    'git show',
    'git grep a',
    'rm -rf build',
  ]);
  assert.equal(existsSync(marker), false);
  assert.throws(() => git('diff'));
  assert.equal(existsSync(marker), true);
});

test("git's settings are asked about when a printed one holds a token", async (t) => {
  const { expect, git, home } = await inRepository(t);
  git('remote', 'add', 'origin', 'https://github.com/acme/shop.git');
  git('config', 'http.https://github.com/.extraheader', `Authorization: Bearer ${TOKEN}`);
  await expect('AskUser', ['git config -l', 'git config list', 'git var -l', 'git config --get-regexp http']);
  await expect('Allowed', [
    'git remote -v',
    'git config user.name',
    'git config --get remote.origin.url',
    'git config --global -l',
  ]);
  writeFileSync(join(home, 'included'), `[url "https://dev:${TOKEN}@github.com/"]\ninsteadOf = https://github.com/\n`);
  git('config', '--global', 'include.path', '~/included');
  await expect('AskUser', [
    'git remote -v',
    'git remote get-url origin',
    'git remote show origin',
    'git ls-remote --get-url',
  ]);
  await expect('Allowed', ['git remote', 'git fetch']);
});

test('ignored build output is deleted unasked, but work and data are not', async (t) => {
  const { expect, write } = await inRepository(t, { 'app/build/icon.svg': '' });
  write({
    'build/a.js': '',
    'src/__pycache__/a.pyc': '',
    'node_modules/a/test.db': '',
    'data/shop.txt': '',
    'out/shop.sqlite': '',
    'dist/a.js': '',
  });
  await expect(
    'Allowed',
    lines(`
    rm -rf build
    rm -rf ./build/ node_modules coverage
    rm -rf build/*
    find . -name __pycache__ -type d -exec rm -rf {} +
    find src -name '*.pyc' -delete
  `),
  );
  await expect(
    'AskUser',
    lines(`
    rm -rf data
    rm -rf out
    rm -rf dist
    rm -rf app/build
    rm -rf build src
    rm -rf build/..
    mv src build
    mv src build/a && rm -rf build
    find . -name build -exec rm -rf {} +
    find . -name __pycache__ -o -name src -exec rm -rf {} +
    find . -name __pycache__ | xargs rm -rf
    find -L . -name __pycache__ -delete
    find ../blog -name __pycache__ -delete
  `),
  );
});

test('a low-trust run is refused committed secrets and the network, and may see an ordinary diff', async (t) => {
  const { gate, shop, commit, write } = await inRepository(t, { 'deploy/server.key': 'made-up' });
  commit({ 'src/a.ts': 'a' });
  write({ 'src/a.ts': 'b' });
  const { projects } = await gate.board('GET', '/api/projects');
  const { id } = await gate.addAgent();
  const run = { beingId: id, projectId: projects[0].id, trustPreset: 'low_trust_review' };
  const call = httpClient(gate.url, (await gate.board('POST', '/api/runs', run)).token);
  const agent = { evaluate: (request) => call('POST', '/api/permissions/evaluate', request) };
  await assertAll(agent, 'Allowed', ['git diff', 'git show'], { cwd: shop });
  await assertAll(
    agent,
    'Denied',
    ['git log -p', 'git show HEAD~1', 'npm install', 'git fetch', 'npm view react', 'pod install'],
    { cwd: shop },
  );
});
