import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { startTeam } from '../../support/access.ts';
import { command, file, scratchFolder, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

/** A home folder with the repository `shop`, and a gate. */
async function world(t, root = 'shop') {
  const home = scratchFolder({ 'shop/app/a.txt': 'a', 'shop/data/rows.db': 'b', 'notes/a.txt': 'c' });
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (line, folder = 'shop') =>
    execFileSync('git', `-c user.name=t -c user.email=t@example.com ${line}`.split(' '), {
      cwd: join(home, folder),
      env,
      stdio: 'pipe',
    });
  for (const line of ['init', 'add .', 'commit -m first', 'worktree add ../first']) git(line);
  const gate = await startGate(t, { home });
  const project = await gate.addProject({ root: join(home, root) });
  const agent = await gate.addAgent();
  const expect = (folder, result, requests) => assertAll(agent, result, requests, { cwd: join(home, folder) });
  const rule = (type, prefix, result, rest) => gate.addRule(type, prefix, result, { coversCurators: true, ...rest });
  return { home, git, gate, project, agent, expect, rule };
}

test('a worktree belongs to the project from the moment it is made until it is moved away', async (t) => {
  const { home, git, gate, project, agent, expect, rule } = await world(t);
  await rule('CommandLine', 'git push', 'Denied', { projectId: project.id });
  await rule('CommandLine', 'git push', 'Allowed');
  await expect('second', 'AskUser', ['touch a']);
  git('worktree add ../second');
  await expect('second', 'Allowed', ['touch a', 'cat app/a.txt']);
  await expect('second', 'Denied', ['git push origin main']);
  await expect('notes', 'Denied', ['git -C ../second push origin main']);
  await agent.check({ ...command('ls'), cwd: join(home, 'second') });
  assert.equal((await gate.audit())[0].projectId, project.id);

  git('worktree move ../second ../third');
  await expect('third', 'Allowed', ['touch a']);
  await expect('second', 'AskUser', ['touch a']);
});

test('path rules, folder rules and answers hold in every worktree', async (t) => {
  const { home, git, gate, agent, expect, rule } = await world(t);
  await rule('FileAccess', '~/shop/data', 'Denied');
  await rule('FileAccess', '~/s*/app/*.log', 'Denied', { wildcards: true });
  await rule('CommandLine', 'frob', 'Allowed', { folder: '~/shop/app' });
  const asking = agent.check({ ...command('npm test'), cwd: join(home, 'shop') });
  await gate.answer((await gate.waiting())[0], { result: 'Allowed', remember: '1h' });
  await asking;

  git('worktree add .trees/inner');
  for (const folder of ['first', 'shop/.trees/inner']) {
    await expect(folder, 'Denied', ['cat data/rows.db', file('app/x.log', 'write')]);
    await expect(folder, 'AskUser', ['grep -r x .', 'frob']);
    await expect(folder, 'Allowed', ['cd app && frob', 'npm test', 'grep -r x app']);
  }
});

test("the real file behind a worktree's settings is protected", async (t) => {
  const { home, expect } = await world(t);
  symlinkSync('app/a.txt', join(home, 'first/.mcp.json'));
  await expect('first', 'AskUser', [file('app/a.txt', 'write')]);
});

test("another person's private folder is private in a worktree too", async (t) => {
  const { home } = await world(t);
  const team = await startTeam(t, { home });
  await team.addProject({ name: 'real', root: join(home, 'shop') });
  const agent = await team.addBeing({ by: (await team.addPerson('admin')).call });
  await team.board('POST', '/api/private-resources', { permissionType: 'FileAccess', resourcePrefix: '~/shop/data' });
  const read = (path) => agent.verdict({ ...file(path, 'read'), cwd: join(home, 'first') });
  assert.deepEqual(
    [await read('app/a.txt'), await read('data/rows.db')],
    ['Allowed policy', 'Denied private_resource'],
  );
});

test('a project may be a subfolder of a repository, or a linked worktree itself', async (t) => {
  const sub = await world(t, 'shop/app');
  await sub.expect('first/app', 'Allowed', ['touch a']);
  await sub.expect('first/app', 'AskUser', ['touch ../a']);

  const linked = await world(t, 'first');
  linked.git('worktree add ../second');
  for (const folder of ['shop', 'second']) await linked.expect(folder, 'Allowed', ['touch a']);
  await linked.gate.addProject({ name: 'second', root: join(linked.home, 'second'), level: 'read' });
  await linked.expect('second', 'AskUser', ['touch a']);
});

test('neither a forged record nor a forged .git file makes another folder part of the project', async (t) => {
  const { home, git, expect } = await world(t);
  const records = join(home, 'shop/.git/worktrees');
  const isOutside = (folder) => expect('shop', 'AskUser', [file(join(home, folder, 'a.txt'), 'write')]);

  writeFileSync(join(home, 'notes/.git'), `gitdir: ${records}/first\n`);
  await isOutside('notes');
  rmSync(join(home, 'notes/.git'));

  mkdirSync(join(records, 'forged'));
  writeFileSync(join(records, 'forged/gitdir'), `${home}/notes/.git\n`);
  await isOutside('notes');

  for (const line of ['init', 'add .', 'commit -m first', 'worktree add ../draft']) git(line, 'notes');
  symlinkSync(join(home, 'notes/.git/worktrees/draft'), join(records, 'draft'));
  await isOutside('draft');

  for (const target of ['notes/.git', 'notes/.git/worktrees/draft']) {
    rmSync(join(home, 'shop/.git'), { recursive: true });
    writeFileSync(join(home, 'shop/.git'), `gitdir: ${join(home, target)}\n`);
    await isOutside('notes');
    await isOutside('draft');
  }
});

test("changing a worktree's .git file ends its allows, but not its project's denies", async (t) => {
  const { home, project, expect, rule } = await world(t);
  await rule('CommandLine', 'git push', 'Denied', { projectId: project.id });
  await rule('FileAccess', '~/shop/data', 'Denied', { projectId: project.id });
  await expect('first', 'Allowed', ['touch a']);
  writeFileSync(join(home, 'first/.git'), `gitdir: ${home}/shop/.git\n`);
  await expect('first', 'AskUser', ['touch a']);
  await expect('first', 'Denied', ['git push origin main', 'cat data/rows.db']);
});

for (const layout of ['separate', 'linked']) {
  test(`with a ${layout} git folder, denies hold in a worktree, and allows once that folder names its checkout`, async (t) => {
    const { home, git, gate, project, expect, rule } = await world(t);
    git('init --separate-git-dir ../store');
    if (layout === 'linked') {
      rmSync(join(home, 'shop/.git'));
      symlinkSync('../store', join(home, 'shop/.git'));
    }
    git('worktree add ../second');
    await rule('CommandLine', 'git push', 'Denied', { projectId: project.id });
    const permissions = { 'network:get': 'denied' };
    await gate.board('PUT', `/api/projects/${project.id}/tool-permissions`, { template: null, permissions });
    await expect('second', 'Denied', ['git push origin main', 'npm install']);
    await expect('second', 'AskUser', ['touch a']);
    git(`config core.worktree ${home}/shop`);
    await expect('second', 'Allowed', ['touch a']);
  });
}

test('the worktrees of a bare repository belong to it, or to the one that is a project', async (t) => {
  const { home, git, gate, expect } = await world(t);
  for (const name of ['a', 'b']) {
    git(`clone --bare shop ${name}.git`, '.');
    for (const tree of ['one', 'two']) git(`worktree add ../${name}-${tree}`, `${name}.git`);
  }
  await gate.addProject({ name: 'a', root: join(home, 'a.git') });
  await gate.addProject({ name: 'b', root: join(home, 'b-one') });
  for (const folder of ['a-one', 'a-two', 'b-two']) await expect(folder, 'Allowed', ['touch a']);
});
