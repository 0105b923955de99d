// A sandbox that the wrapper begins with the last command's arguments, before the gate has worked out the new ones.
import assert from 'node:assert/strict';
import { existsSync, globSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { confinedProject, put, textOf } from '../../support/confined.ts';
import { scratchFolder, until } from '../../support/gate.ts';

const onLinux = { skip: process.platform !== 'linux' };
const SECRET = 'KEY=made-up\n';
/** Prints 1 in a sandbox that was begun on a guess. */
const IS_GUESSED = String.raw`grep -c 'read -r _ <&[6]' /proc/1/cmdline`;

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
    assert.equal((await run(line, { env: { TMPDIR, ...change() } })).stdout, '0\n');
  }
  assert.equal(textOf(root, 'runs'), 'ran\n'.repeat(changes.length));
  assert.equal(textOf(root, '.envrc'), 'mine\n');
});

test('a session that is stopped after the guess runs nothing', onLinux, async (t) => {
  const { run, root, sandbox, home } = await guessingProject(t);
  const guesses = () => globSync(join(home, '.assent/sandbox/calls/*.guess'));
  await until(() => guesses().length === 0);
  // Indexing these keeps the gate busy for many turns after it has sent the guess.
  const onStart = async (child) => {
    put(root, Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`many/${at}/a`, ''])));
    while (guesses().length === 0 && child.exitCode === null) await new Promise(setImmediate);
    sandbox.stopSession('one');
  };
  const { code, stderr } = await run('touch made', { onStart });
  assert.deepEqual([code, stderr], [126, 'Assent did not run this command: its session was stopped.\n']);
  await until(() => !existsSync(join(root, '.mcp.json')));
  assert.equal(textOf(root, 'made'), undefined);
});

test("the last command's placeholders are not made in an emptied project, or through a link", onLinux, async (t) => {
  const { run, root, settle } = await guessingProject(t);
  const elsewhere = scratchFolder({ HEAD: '' });
  await until(() => !existsSync(join(root, '.mcp.json')));
  rmSync(join(root, '.git'), { recursive: true });
  symlinkSync(elsewhere, join(root, '.git'));
  let seen;
  await run('sleep 0.3', { onStart: () => setTimeout(() => (seen = readdirSync(elsewhere)), 150) });
  assert.deepEqual(seen, ['HEAD']);

  rmSync(join(root, '.git'));
  await settle();
  await until(() => !existsSync(join(root, '.mcp.json')));
  for (const name of readdirSync(root)) rmSync(join(root, name), { recursive: true });
  assert.equal((await run('ls -A')).output, '');
});
