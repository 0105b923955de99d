// What changes between a call's allow and its start, while the gate has already planned the command.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { confinedProject, finished, put, textOf } from '../../support/confined.ts';
import { scratchFolder, until } from '../../support/gate.ts';

const onLinux = { skip: process.platform !== 'linux' };
const SECRET = 'KEY=made-up\n';

async function plannedProject(t) {
  const project = await confinedProject(t, { files: { 'src/a.txt': '' }, inScratch: true });
  const { root, env, sandbox, run, ticketFor } = project;
  const hasPlaceholders = () => existsSync(join(root, '.mcp.json'));

  /** Allows a line, and waits for its plan. Returns the function that starts it. */
  async function planned(line, variables = {}) {
    await run('./unknown-program', { env: variables });
    await until(() => !hasPlaceholders());
    const argv = sandbox.commandLine(await ticketFor(line), line);
    // A plan lasts a fifth of a second, so this looks on every turn.
    for (const deadline = Date.now() + 10_000; !hasPlaceholders(); await nextTurn()) assert.ok(Date.now() < deadline);
    return (others) => finished(argv, { cwd: root, env: { ...env, ...variables, ...others } });
  }
  return { ...project, planned, hasPlaceholders };
}

test('a secret or a control file that arrives after the plan is protected', onLinux, async (t) => {
  const { root, planned } = await plannedProject(t);
  const TMPDIR = scratchFolder();
  const line = 'cat src/.env "$TMPDIR"/.env; echo changed >src/.envrc; echo ran; ./unknown-program';
  const arrivals = [
    () => put(root, { 'src/.env': SECRET }),
    () => put(TMPDIR, { '.env': SECRET }),
    () => put(root, { 'src/.envrc': 'mine\n' }),
  ];
  for (const [at, arrive] of arrivals.entries()) {
    const start = await planned(line, { TMPDIR });
    arrive();
    assert.equal((await start()).stdout, 'ran\n');
    assert.equal(textOf(root, 'src/.envrc'), at === 2 ? 'mine\n' : undefined);
  }
});

test('a plan is not used for a project that was replaced, or with other variables', onLinux, async (t) => {
  const { root, planned } = await plannedProject(t);
  const line = 'cat src/.env "$TMPDIR"/.env; echo ran; ./unknown-program';
  const start = await planned(line);
  assert.equal((await start({ TMPDIR: scratchFolder({ '.env': SECRET }) })).stdout, 'ran\n');

  const [copy, old] = [join(scratchFolder(), 'copy'), join(scratchFolder(), 'old')];
  cpSync(dirname(root), copy, { recursive: true });
  put(copy, { 'shop/src/.env': SECRET });
  const next = await planned(line);
  // Moving the folder above a project causes no event in it.
  renameSync(dirname(root), old);
  renameSync(copy, dirname(root));
  assert.equal((await next()).stdout, 'ran\n');
});

test('the placeholders of a call that never starts are removed', onLinux, async (t) => {
  const { root, sandbox, planned, hasPlaceholders } = await plannedProject(t);
  const before = readdirSync(root, { recursive: true });
  await planned('./unknown-program');
  await until(() => !hasPlaceholders());
  await planned('./unknown-program');
  await sandbox.close();
  assert.deepEqual(readdirSync(root, { recursive: true }), before);
});
