// A bubblewrap that the wrapper loads as for the last command, before the gate has planned the new one.
import assert from 'node:assert/strict';
import { existsSync, globSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { orNothing } from '../../../src/main/sandbox/processes.ts';
import { confinedProject, put, textOf } from '../../support/confined.ts';
import { scratchFolder, until } from '../../support/gate.ts';

const onLinux = { skip: process.platform !== 'linux' };
const SECRET = 'KEY=made-up\n';
/** Prints 1 in a sandbox whose bubblewrap was loaded on a guess. */
const IS_GUESSED = `grep -czx -e --args /proc/1/cmdline`;

const callFiles = (home, kind) => globSync(join(home, `.assent/sandbox/calls/*.${kind}`));

async function guessingProject(t, options) {
  const project = await confinedProject(t, options);
  /** Runs commands until one is guessed right. A socket that another program opens makes a guess wrong. */
  const settle = (more) => until(async () => (await project.run(IS_GUESSED, more)).stdout === '1\n');
  await settle();
  return { ...project, settle };
}

test('a command in a guessed sandbox has its output, its exit code and no further descriptor', onLinux, async (t) => {
  const { run } = await guessingProject(t);
  const line = `${IS_GUESSED}; ls -m /proc/self/fd; echo error >&2; exit 3`;
  // Descriptor 3 is the folder that `ls` reads.
  let result;
  await until(async () => (result = await run(line)).stdout.startsWith('1'));
  assert.deepEqual([result.stdout, result.stderr, result.code], ['1\n0, 1, 2, 3\n', 'error\n', 3]);
});

test('after a wrong guess the command runs once, under the limits of now', onLinux, async (t) => {
  const { run, root, settle } = await guessingProject(t);
  const TMPDIR = scratchFolder();
  const line = `cat src/.env "$TMPDIR"/.env; grep -as made-up /proc/*/environ; echo ran >>runs; echo x >.envrc; ${IS_GUESSED}`;
  const changes = [
    () => put(root, { 'src/.env': SECRET }),
    () => put(TMPDIR, { '.env': SECRET }),
    () => ({ STRIPE_KEY: 'made-up' }),
    () => put(root, { '.envrc': 'mine\n' }),
  ];
  for (const change of changes) {
    await settle({ env: { TMPDIR } });
    await until(() => !existsSync(join(root, '.mcp.json')));
    const { stdout, stderr } = await run(line, { env: { TMPDIR, ...change() } });
    assert.equal(stdout, '0\n');
    assert.doesNotMatch(stderr, /Killed|bwrap/);
  }
  assert.equal(textOf(root, 'runs'), 'ran\n'.repeat(changes.length));
  assert.equal(textOf(root, '.envrc'), 'mine\n');
});

/** Runs a line, and calls `act` once bubblewrap has been loaded, before the gate has finished its plan. */
async function runInterrupted({ run, root, home }, line, act) {
  const files = (kind) => callFiles(home, kind);
  await until(() => files('guess').length === 0);
  async function onStart(child) {
    // Indexing these keeps the gate busy for many turns after it has sent the guess.
    put(root, Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`many/${at}/a`, ''])));
    while (files('guess').length === 0 && child.exitCode === null) await nextTurn();
    // The gate runs in this process, so it stands still meanwhile.
    const isLoaded = () =>
      textOf(`/proc/${child.pid}/task/${child.pid}/children`)
        .split(' ')
        .some((pid) => orNothing(() => readFileSync(`/proc/${pid}/comm`, 'utf8')) === 'bwrap\n');
    for (const deadline = Date.now() + 20_000; !isLoaded();) assert.ok(Date.now() < deadline);
    await act(child);
  }
  return run(line, { onStart });
}

test('a bubblewrap whose wrapper is killed before the plan runs nothing', onLinux, async (t) => {
  const project = await guessingProject(t);
  const { code } = await runInterrupted(project, 'touch made', (wrapper) => wrapper.kill('SIGKILL'));
  await project.settle();
  assert.deepEqual([code, textOf(project.root, 'made')], [null, undefined]);
});

/** Runs a line, and calls `act` once the gate has replied, before the wrapper has read that. */
const runPaused = (project, line, act) =>
  runInterrupted(project, line, async (wrapper) => {
    wrapper.kill('SIGSTOP');
    await until(() => callFiles(project.home, 'reply').length > 0);
    act(wrapper);
    wrapper.kill('SIGCONT');
  });

test('a bubblewrap whose wrapper is killed after the plan runs nothing', onLinux, async (t) => {
  const project = await guessingProject(t);
  const { code } = await runPaused(project, 'touch made', (wrapper) => wrapper.kill('SIGKILL'));
  await project.settle();
  assert.deepEqual([code, textOf(project.root, 'made')], [null, undefined]);
});

test('a start is tried again if bubblewrap failed, and never once the command has run', onLinux, async (t) => {
  const project = await guessingProject(t);
  const { run, root } = project;
  const retried = await runPaused(project, `echo ran >>runs; ${IS_GUESSED}`, () =>
    rmSync(join(root, '.git/commondir')),
  );
  assert.equal(retried.output, '0\n');
  await run("echo ran >>runs; echo 'bwrap: made-up' >/proc/1/fd/2; exit 1");
  assert.equal(textOf(root, 'runs'), 'ran\nran\n');
});

test('a guessed sandbox gets the limits of now', onLinux, async (t) => {
  const { run, gate, settle } = await guessingProject(t);
  const env = { TMPDIR: scratchFolder() };
  await gate.addRule('FileAccess', join(env.TMPDIR, 'first'), 'Denied');
  await settle({ env });
  await gate.addRule('FileAccess', join(env.TMPDIR, 'second'), 'Denied');
  const line = `echo x >$TMPDIR/second/a && echo wrote; ${IS_GUESSED}`;
  assert.match((await run(line, { env })).stdout, /^[01]\n$/);
});

test("the caller's variables do not change the wrapper's own", onLinux, async (t) => {
  const { run } = await guessingProject(t);
  const env = { _answer: 'g', _is_guess_right: '1' };
  assert.equal((await run('echo ran', { env })).output, 'ran\n');
});

test('arguments that a pipe might cut short are not sent through one', onLinux, async (t) => {
  const { run, root, gate } = await guessingProject(t);
  const names = Array.from({ length: 30 }, (_, at) => `${'long-name-'.repeat(20)}${at}`);
  for (const name of names) await gate.addRule('FileAccess', join(root, name), 'Denied');
  const line = `for name in ${names.join(' ')}; do echo x 2>&- >$name && echo wrote; done; ${IS_GUESSED}`;
  for (let round = 0; round < 3; round++) assert.equal((await run(line)).stdout, '0\n');
});

test('quitting after the guess leaves no placeholder', onLinux, async (t) => {
  const project = await guessingProject(t);
  const { code } = await runInterrupted(project, 'touch made', () => project.sandbox.close());
  assert.equal(code, 126);
  assert.deepEqual(readdirSync(project.root).sort(), ['.git', '.gitignore', 'README.md', 'many']);
});

test('a session that is stopped after the guess runs nothing', onLinux, async (t) => {
  const project = await guessingProject(t);
  const { root, sandbox } = project;
  const { code, stderr } = await runInterrupted(project, 'touch made', () => sandbox.stopSession('one'));
  assert.deepEqual([code, stderr], [126, 'Assent did not run this command: its session was stopped.\n']);
  await until(() => !existsSync(join(root, '.mcp.json')));
  assert.equal(textOf(root, 'made'), undefined);
});

test('a path that the last command could not write is free once that limit has gone', onLinux, async (t) => {
  const { run, root, gate, settle } = await guessingProject(t);
  const rule = await gate.addRule('FileAccess', join(root, 'out.txt'), 'Denied');
  await settle();
  await until(() => !existsSync(join(root, 'out.txt')));
  await gate.board('DELETE', `/api/rules/${rule.id}`);
  assert.equal((await run('echo x >out.txt')).output, '');
  assert.equal(textOf(root, 'out.txt'), 'x\n');
});
