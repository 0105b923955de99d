import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { confinedProject, put, textOf } from '../../support/confined.ts';
import { command, file, network, startGate } from '../../support/gate.ts';
import { assertHookResults } from '../../support/hook-results.ts';

const FILE = '.assent/rules.json';
const rule = (result, permissionType, resourcePrefix, rest) => ({ permissionType, resourcePrefix, result, ...rest });
const fileWith = (...rules) => ({ [FILE]: JSON.stringify({ rules }, null, 2) });
const [DENY, ALLOW] = [rule('Denied', 'FileAccess', 'data'), rule('Allowed', 'CommandLine', 'dotnet publish')];

async function repository(t, ...rules) {
  const made = await confinedProject(t, { files: { 'data/a.txt': 'made-up-data\n', ...fileWith(...rules) } });
  const { gate, root } = made;
  const agent = await gate.addAgent({ name: 'Coder' });
  const state = async () => (await gate.board('GET', '/api/repository-rules')).projects[0];
  const accept = (digest) => gate.board('POST', '/api/projects/shop/repository-rules/review', { digest });
  const decide = (request, cwd = root) => agent.evaluate({ ...request, cwd });
  return {
    ...{ ...made, agent, state, accept, decide },
    acceptFile: async () => accept((await state()).files[0].digest),
    result: async (...args) => (await decide(...args)).result,
    hook: (calls, cwd = root) =>
      assertHookResults(
        gate,
        agent,
        'claude-code',
        calls.map(([expected, tool, input]) => [expected, tool, input, { cwd }]),
      ),
  };
}

test('denies and asks hold at once, and allows only for the content that was reviewed', async (t) => {
  const ask = rule('AskUser', 'FileAccess', '**/*.sql', { access: 'write' });
  const { root, home, gate, agent, hook, state, accept, acceptFile, decide, result } = await repository(
    ...[t, ALLOW, DENY, ask],
  );
  const publish = ['Bash', { command: 'dotnet publish' }];
  await hook([
    ['Denied', 'Read', { file_path: `${root}/data/a.txt` }],
    ['AskUser', 'Write', { file_path: `${root}/db/1.sql`, content: '' }],
    ['Passed', 'Write', { file_path: `${root}/db/1.ts`, content: '' }],
    ['AskUser', ...publish],
  ]);
  assert.match((await decide(file(`${root}/data/a.txt`, 'read'), home)).explanation, /data \(from .assent.* denies/);

  const [{ digest }] = (await state()).files;
  assert.equal((await agent.call.raw('POST', '/api/projects/shop/repository-rules/review', { digest })).status, 403);
  await accept(digest);
  await hook([['Passed', ...publish]]);
  assert.equal(await result(command('dotnet publish'), home), 'AskUser');

  put(root, fileWith(ALLOW, DENY, ask, rule('Allowed', 'FileAccess', '../notes')));
  await hook([['AskUser', ...publish]]);
  await assert.rejects(accept(digest), /409.*has changed since it was shown/);
  assert.equal((await state()).files[0].rules[3].leavesProject, true);
  await acceptFile();
  await hook([['Passed', ...publish]]);
  await gate.board('DELETE', '/api/projects/shop/repository-rules/review');
  await hook([['AskUser', ...publish]]);
});

test("the strictest wins between the file and the person's rules, in any order", async (t) => {
  const { gate, acceptFile, result, home } = await repository(
    t,
    ALLOW,
    rule('AskUser', 'CommandLine', 'dotnet nuget'),
    rule('Allowed', 'CommandLine', 'dotnet ef'),
    rule('AskUser', 'CommandLine', 'dotnet ef'),
    rule('Denied', 'CommandLine', 'dotnet ef'),
    rule('Denied', 'NetworkAccess', 'example.com'),
    rule('Denied', 'FileAccess', '~/notes'),
  );
  await acceptFile();
  await gate.addRule('CommandLine', 'dotnet publish', 'Denied');
  await gate.addRule('CommandLine', 'dotnet nuget', 'Denied');
  for (const allowed of [command('dotnet'), network('example.com'), file('~/notes')])
    await gate.addRule(allowed.permissionType, allowed.resource, 'Allowed', { coversCurators: true });
  const outside = [network('https://example.com'), file('~/notes/diary.txt', 'read')];
  for (const request of [command('dotnet publish'), command('dotnet nuget push'), command('dotnet ef'), ...outside])
    assert.equal(await result(request), 'Denied', request.resource);
  for (const request of outside) assert.equal(await result(request, home), 'Allowed', 'it has no say elsewhere');
});

test('a deny outlives a change of branch and a restart, until the person drops it', async (t) => {
  const { root, home, gate, git, agent, result, decide } = await repository(t, DENY);
  const read = file(`${root}/data/a.txt`, 'read');
  assert.equal(await result(read), 'Denied');
  git('switch', '-c', 'other');
  git('rm', FILE);
  assert.match((await decide(read)).explanation, /removed from .assent\/rules.json.* denies/);

  await gate.gate.close();
  const again = await startGate(t, { folder: gate.folder, home, boardKey: gate.boardKey });
  const tried = async () => (await (await again.addAgent({ name: agent.id })).evaluate({ ...read, cwd: root })).result;
  assert.equal(await tried(), 'Denied');
  const env = scratchEnvironment({ HOME: home, ASSENT_BOARD_KEY: gate.boardKey });
  const { stdout } = await runCli(['rules', 'review'], { env });
  assert.match(stdout, /still in force:\n {2}deny FileAccess data\n/);
  assert.equal((await runCli(/Run: assent (.*)/.exec(stdout)[1].split(' '), { env })).code, 0);
  assert.equal(await tried(), 'Allowed');
});

test("a worktree has every checkout's denies, and only its own content's allows", async (t) => {
  const { root, home, git, result, acceptFile } = await repository(t, DENY, ALLOW);
  const tree = join(home, 'tree');
  await acceptFile();
  git('worktree', 'add', tree);
  assert.equal(await result(command('dotnet publish'), tree), 'Allowed');
  put(tree, fileWith(ALLOW, rule('Denied', 'FileAccess', 'README.md')));
  for (const folder of [root, tree])
    for (const path of ['data/a.txt', 'README.md']) assert.equal(await result(file(path, 'read'), folder), 'Denied');
  assert.equal(await result(command('dotnet publish'), tree), 'AskUser');
  assert.equal(await result(command('dotnet publish'), root), 'Allowed');
});

test('a file that cannot be read denies work in its folder, and says why', async (t) => {
  const { root, home, decide, result } = await repository(t);
  const path = join(root, FILE);
  const broken = [
    [() => put(root, { [FILE]: '{"rules": [\n<<<<<<< HEAD\n]}' }), /Line 2, column 1/],
    [() => put(root, { [FILE]: '' }), /is empty/],
    [() => put(root, { [FILE]: '{"deny": []}' }), /no "rules" list/],
    [() => put(root, { [FILE]: ' '.repeat(2_000_000) }), /limit of 256 KiB/],
    [() => put(root, fileWith(...Array(1001).fill(DENY))), /limit of 1,?000 entries/],
    [() => put(root, fileWith({ ...DENY, acces: 'read' })), /does not know the field "acces"/],
    [() => put(root, fileWith({ ...DENY, beingName: 'Coder' })), /remove "beingName"/],
    [() => symlinkSync('../README.md', path), /not a link/],
    [() => mkdirSync(path), /plain file/],
  ];
  for (const [breakIt, cause] of broken) {
    rmSync(path, { recursive: true, force: true });
    assert.equal(await result(command('ls')), 'Allowed');
    breakIt();
    for (const decision of [await decide(command('ls')), await decide(command('cd shop && git status'), home)]) {
      assert.equal(decision.result, 'Denied');
      assert.match(decision.explanation, /shop\/.assent\/rules.json cannot be read/);
      assert.match(decision.explanation, cause);
    }
    assert.equal(await result(command('pwd'), home), 'Allowed');
  }
  rmSync(path, { recursive: true });
  put(root, fileWith());
  assert.equal(await result(command('ls')), 'Allowed');
  renameSync(join(root, '.assent'), join(root, 'open'));
  symlinkSync('open', join(root, '.assent'));
  assert.match((await decide(command('ls'))).explanation, /not a link/);
});

test('no agent changes the file unasked, and confined code is held to its denies', async (t) => {
  const allowAll = rule('Allowed', 'FileAccess', FILE, { exact: true });
  const { root, gate, hook, acceptFile, succeeding } = await repository(t, DENY, allowAll);
  await acceptFile();
  await gate.addRule('CommandLine', 'git', 'Allowed', { coversCurators: true });
  const lines = [
    ...[`echo '{}' > ${FILE}`, `rm ${FILE}`, 'rm -r .assent', 'mv .assent old', `mv README.md ${FILE}`],
    ...[`sed -i s/Denied/Allowed/ ${FILE}`, `ln -sf ../README.md ${FILE}`, `git rm ${FILE}`, 'git mv .assent old'],
  ];
  await hook([
    ['AskUser', 'Write', { file_path: join(root, FILE), content: '{}' }],
    ['Passed', 'Read', { file_path: join(root, FILE) }],
    ...[...lines, `git checkout HEAD -- ${FILE}`].map((line) => ['AskUser', 'Bash', { command: line }]),
  ]);
  const before = textOf(root, FILE);
  assert.deepEqual(await succeeding([...lines, 'cat data/a.txt', `cat ${FILE}`]), [`cat ${FILE}`]);
  assert.equal(textOf(root, FILE), before);

  rmSync(join(root, '.assent'), { recursive: true });
  assert.deepEqual(await succeeding([`mkdir -p .assent && echo '{}' > ${FILE}`, 'cat data/a.txt']), []);
});
