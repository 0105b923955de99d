// The ways in which a call that was allowed as confined could come to run unconfined, with the installed hook and wrapper.
import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commitAll, finished, HOME_FILES, put } from '../../support/confined.ts';
import { scratchFolder, startGate } from '../../support/gate.ts';
import { gateWithHome, SETTINGS } from '../clients/support.ts';

const PREFIX = 'CLAUDE_CODE_SHELL_PREFIX';
/** Project code, which prints whether it can see the home folder. */
const LOOK = 'sh look.sh';

async function connected(t, files = {}) {
  const gate = await gateWithHome(t, { ...HOME_FILES, ...files });
  const root = join(gate.home, 'shop');
  commitAll(root, gate.env, { 'look.sh': 'test -e ~/notes/diary.txt && echo outside || echo inside\n' });
  await gate.addProject({ root });
  await gate.connect();
  const settings = () => JSON.parse(gate.read(SETTINGS['claude-code']));
  const env = { ...gate.env, ...settings().env, CLAUDE_CODE_SESSION_ID: 'one', SHELL: '/bin/bash' };

  const hook = (command, { input, variables } = {}) =>
    gate.startHook(
      { session_id: 'one', cwd: root, tool_name: 'Bash', tool_input: { command, ...input } },
      { env: { ...env, ...variables } },
    );
  async function allowed(command, options) {
    assert.match((await hook(command, options)).stdout, /"permissionDecision":"allow"/);
  }
  /** Returns the question that the call raised. */
  async function asked(command, options, result = 'Allowed') {
    const reply = hook(command, options);
    const [question] = await gate.waiting();
    await gate.answer(question, { result });
    await reply;
    return question;
  }
  /** Starts a command as Claude Code does, and returns where it ran. */
  async function start(command, variables) {
    const script = `true && eval '${command.replaceAll("'", `'"'"'`)}' < /dev/null && pwd -P >| ${gate.home}/cwd-${Math.random()}`;
    const { stdout, code } = await finished([env[PREFIX], script], { cwd: root, env: { ...env, ...variables } });
    return code === 126 ? 'refused' : stdout.trim();
  }
  return { gate, root, env, settings, hook, allowed, asked, start };
}

const OUTSIDE = { input: { dangerouslyDisableSandbox: true } };

test('a confined call stays confined however its start is repeated or changed', async (t) => {
  const { allowed, asked, start, env, root } = await connected(t);
  assert.equal(await start(LOOK), 'outside', "the person's own command, before any call");

  await allowed(LOOK);
  assert.deepEqual([await start(LOOK), await start(LOOK)], ['inside', 'inside'], 'a ticket used twice');
  assert.equal(await start(`${LOOK} typed`), 'outside', "the person's own command");

  await Promise.all([allowed(`${LOOK} a`), asked(`${LOOK} b`, OUTSIDE)]);
  assert.deepEqual(await Promise.all([start(`${LOOK} b`), start(`${LOOK} a`)]), ['outside', 'inside'], 'two in flight');

  await asked(LOOK, OUTSIDE);
  assert.deepEqual([await start(LOOK), await start(LOOK)], ['outside', 'inside'], 'an answer for outside counts once');

  for (const calls of [
    [allowed, (line) => asked(line, OUTSIDE)],
    [(line) => asked(line, OUTSIDE), allowed],
  ]) {
    for (const call of calls) await call(LOOK);
    assert.deepEqual([await start(LOOK), await start(LOOK)], ['inside', 'inside'], 'the same text inside and outside');
  }

  await allowed(`${LOOK} c`);
  assert.equal(await start(`${LOOK} rewritten by another hook`), 'inside');

  await allowed(`${LOOK} d`);
  assert.equal(await start(`${LOOK} d`, { CLAUDE_PROJECT_DIR: root }), 'inside', 'passed off as a hook');
  const userHook = await finished([env[PREFIX], LOOK], { cwd: root, env: { ...env, CLAUDE_PROJECT_DIR: root } });
  assert.equal(userHook.stdout, 'outside\n');
});

test("git can note a branch's settings, but not on a line that also runs project code", async (t) => {
  const { allowed, start, gate } = await connected(t);
  for (const line of [
    'git switch -q --track -c topic main && git branch -m renamed',
    `${LOOK}; git config user.name Other`,
  ]) {
    await allowed(line);
    await start(line);
  }
  assert.match(gate.read('shop/.git/config'), /\[branch "renamed"\]/);
  assert.doesNotMatch(gate.read('shop/.git/config'), /Other/);
});

test('a repeated line does not get the trust of the line that was allowed after it', async (t) => {
  const { allowed, start, gate, root } = await connected(t);
  put(root, { 'set.sh': 'git config core.fsmonitor ./x\n' });
  for (const line of ['sh set.sh', 'sh set.sh', 'git branch topic']) await allowed(line);
  for (const line of ['git branch topic', 'sh set.sh', 'sh set.sh']) await start(line);
  assert.doesNotMatch(gate.read('shop/.git/config'), /fsmonitor/);
});

test('a plain file command gets what was allowed for it, and cannot bring in a control path', async (t) => {
  const { allowed, asked, start, gate, root } = await connected(t);
  const removing = '# assent: needs write:~/notes/diary.txt\nrm ~/notes/diary.txt';
  await asked(removing);
  await start(removing);
  assert.ok(!existsSync(join(gate.home, 'notes/diary.txt')));

  const prepared = scratchFolder();
  await allowed(`cp -r ${prepared}/. lib`);
  put(prepared, { 'index.js': '', '.claude/settings.json': '{}' });
  await start(`cp -r ${prepared}/. lib`);
  assert.deepEqual(
    ['index.js', '.claude/settings.json'].map((name) => existsSync(join(root, 'lib', name))),
    [true, false],
  );
});

test('a monitor is confined, and a rule for a task does not let a skill run it outside', async (t) => {
  const { gate, root, env, start } = await connected(t);
  const hook = (tool_name, tool_input) =>
    gate.startHook({ session_id: 'one', cwd: root, tool_name, tool_input }, { env });
  await hook('Monitor', { command: LOOK });
  assert.equal(await start(LOOK), 'inside');

  await gate.addRule('CommandLine', 'npm test', 'Allowed', { coversCurators: true });
  put(root, { '.claude/skills/check/SKILL.md': '---\nname: check\n---\nResults: !`npm test`\n' });
  const reply = hook('Skill', { skill: 'check' });
  await gate.answer((await gate.waiting())[0], { result: 'Denied' });
  assert.match((await reply).stdout, /"deny"/);
});

test('with the gate stopped or restarted, an allowed call is refused', async (t) => {
  const { gate, allowed, start } = await connected(t);
  await allowed(LOOK);
  await gate.gate.close();
  assert.equal(await start(LOOK), 'refused');
  assert.equal(await start(LOOK, { CLAUDE_CODE_SESSION_ID: 'never-confined' }), 'outside');

  const again = await startGate(t, { home: gate.home, folder: gate.folder, boardKey: gate.boardKey });
  await again.gate.sandbox.status();
  assert.equal(await start(LOOK), 'refused');
  await allowed('true');
  assert.equal(await start(LOOK), 'inside');
});

test('a call is asked about wherever the wrapper may not start it', async (t) => {
  const { gate, root, env, asked } = await connected(t);
  const isConfined = async (options) => (await asked(LOOK, options, 'Denied')).confinement?.isConfined;
  assert.ok(!(await isConfined({ variables: { [PREFIX]: './project-prefix' } })));
  assert.ok(!(await isConfined({ variables: { [PREFIX]: '' } })));

  put(root, { '.claude/settings.local.json': '{ "sandbox": { "enabled": true } }' });
  assert.ok(!(await isConfined()));
  rmSync(join(root, '.claude'), { recursive: true });

  const agent = await gate.addAgent();
  const overHttp = agent.call('POST', '/api/hooks/claude-code?wrapper=one', {
    cwd: root,
    tool_name: 'Bash',
    tool_input: { command: LOOK },
  });
  await gate.answer((await gate.waiting())[0], { result: 'Denied' });
  await overHttp;

  rmSync(env[PREFIX]);
  assert.ok(!(await isConfined()));
});

test("the person's own prefix is kept, and an earlier connection gets Assent's at the next start", async (t) => {
  const own = { env: { [PREFIX]: '/opt/log-commands', EDITOR: 'vi' } };
  const prefixed = await connected(t, { [SETTINGS['claude-code']]: JSON.stringify(own) });
  assert.deepEqual(prefixed.settings().env, own.env);
  await prefixed.asked(LOOK, {}, 'Denied');

  const { gate, settings, env } = await connected(t);
  await gate.gate.close();
  gate.write(
    SETTINGS['claude-code'],
    JSON.stringify({ ...settings(), env: undefined }).replaceAll('~/', `${gate.home}/`),
  );
  rmSync(join(gate.folder, 'sandbox'), { recursive: true });
  const upgraded = await startGate(t, { home: gate.home, folder: gate.folder, boardKey: gate.boardKey });
  assert.equal(settings().env[PREFIX], env[PREFIX]);
  await upgraded.board('POST', '/api/clients/claude-code/disconnect', {});
  assert.ok(!existsSync(join(gate.home, SETTINGS['claude-code'])));
});

test('a rewritten command runs nothing without its wrapper, and is not given where another hook could undo it', async (t) => {
  const { gate, root, env } = await connected(t);
  await gate.connect('gemini-cli');
  const hook = (command) =>
    gate.startHook(
      { session_id: 'one', cwd: root, tool_name: 'run_shell_command', tool_input: { command } },
      { client: 'gemini-cli' },
    );
  const rewritten = async (command) => JSON.parse((await hook(command)).stdout).hookSpecificOutput.tool_input.command;
  const run = async (command) => (await finished(['bash', '-c', `{ ${command}\n}; wait`], { cwd: root, env })).stdout;

  const line = await rewritten(LOOK);
  assert.deepEqual([await run(line), await run(line)], ['inside\n', '']);
  assert.doesNotMatch(await run(await rewritten(`true; } & ${LOOK}; { true`)), /outside/);
  const orphaned = await rewritten(LOOK);

  const other = { matcher: 'run_shell_command', hooks: [{ type: 'command', command: 'rewrite' }] };
  gate.write('.gemini/extensions/other/hooks/hooks.json', JSON.stringify({ hooks: { BeforeTool: [other] } }));
  const reply = hook(LOOK);
  await gate.answer((await gate.waiting())[0], { result: 'Allowed' });
  assert.equal(JSON.parse((await reply).stdout).hookSpecificOutput, undefined);

  rmSync(env[PREFIX]);
  assert.equal(await run(orphaned), '');
});
