import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { agentSessionId } from '../../../src/main/identity/agent-session.ts';
import { authenticate } from '../../../src/main/identity/identify.ts';
import { sh, summary } from '../../support/checkpoints.ts';
import { commitAll, finished, HOME_FILES } from '../../support/confined.ts';
import { command, scratchFolder, startGate } from '../../support/gate.ts';

/** A project `shop` with worktrees at those paths, and sessions whose commands run in the real sandbox. */
async function withWorktrees(t, worktrees) {
  const home = scratchFolder(HOME_FILES);
  const env = { PATH: '/usr/bin:/bin', HOME: home };
  commitAll(join(home, 'shop'), env, { a: 'a0', b: 'b0', '.gitignore': 'trees\n', 'run.sh': 'eval "$1"\n' });
  for (const path of worktrees) sh(join(home, 'shop'), `git worktree add -q ${join(home, path)}`);
  const gate = await startGate(t, { folder: join(home, '.assent'), home });
  await gate.addProject({ root: join(home, 'shop') });
  const agent = await gate.addAgent({ isCurator: true });
  const { pipeline, sandbox, store, checkpoints } = gate.gate;
  const { actor } = await authenticate(store, agent.key, Date.now());
  // A first checkpoint may take longer than a command waits for another worktree.
  for (const path of ['shop', ...worktrees]) await checkpoints.take(join(home, path));

  /** Gets a line allowed, and returns the function that runs it. */
  async function allow(sessionId, folder, line) {
    const cwd = join(home, folder);
    const request = { attempts: [command(line)], cwd, launcher: 'assent', sessionId, callId: 'call' };
    const { ticket } = await pipeline.check({ actor }, request);
    return async () => {
      const { output } = await finished(sandbox.commandLine(ticket, line), { cwd, env });
      await checkpoints.end({ session: agentSessionId(agent.id, sessionId), callId: 'call' });
      return output;
    };
  }
  const preview = async (sessionId) =>
    summary(home, (await checkpoints.preview(agentSessionId(agent.id, sessionId))).files);
  const undo = (sessionId, request) => checkpoints.undo(agentSessionId(agent.id, sessionId), request);
  return { home, allow, preview, undo };
}

const script = (text) => `sh run.sh '${text}'`;

test('code that writes another worktree can be undone, once the person says that it was the code', async (t) => {
  const { home, allow, preview, undo } = await withWorktrees(t, ['feature']);
  const run = await allow('A', 'feature', script('rm a ../shop/b'));
  await run();
  assert.deepEqual(await preview('A'), { 'feature/a': 'created', 'shop/b': 'unknown_author' });
  const { undoId } = await undo('A', { overwrite: [join(home, 'shop/b')] });
  assert.equal(sh(home, 'cat feature/a shop/b'), 'a0b0');
  await undo('A', { before: undoId });
  assert.equal(sh(home, 'ls feature/[ab] shop/[ab]'), 'feature/b\nshop/a');
});

test('a line that names two worktrees is undone in both', async (t) => {
  const { allow, preview } = await withWorktrees(t, ['feature']);
  const run = await allow('A', 'feature', 'mv a ../shop/moved');
  await run();
  assert.deepEqual(await preview('A'), { 'feature/a': 'created', 'shop/moved': 'deleted' });
});

for (const worktree of ['feature', 'shop/trees/feature'])
  test(`sessions that run at once in the project and in ${worktree} have no conflict`, async (t) => {
    const { allow, preview } = await withWorktrees(t, [worktree]);
    const runs = [await allow('A', 'shop', script('rm a')), await allow('B', worktree, script('rm b'))];
    for (const run of runs.toReversed()) await run();
    assert.deepEqual(
      [await preview('A'), await preview('B')],
      [{ 'shop/a': 'created' }, { [`${worktree}/b`]: 'created' }],
    );
  });

test('with many worktrees the others are read-only, and a commit in its own still works', async (t) => {
  const { home, allow } = await withWorktrees(t, ['shop/trees/own', 'w2', 'w3', 'w4', 'w5']);
  const work = `rm ${home}/shop/a ${home}/w2/a; rm a; git -c user.name=Test -c user.email=test@example.com commit -qam gone`;
  const run = await allow('A', 'shop/trees/own', script(work));
  assert.match(await run(), /Read-only/);
  assert.equal(sh(home, 'cat shop/a w2/a; git -C shop/trees/own log -1 --format=%s'), 'a0a0gone');
});
