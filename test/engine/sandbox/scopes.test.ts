import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { authenticate } from '../../../src/main/identity/identify.ts';
import { finished, gitIn, put } from '../../support/confined.ts';
import { command } from '../../support/gate.ts';
import { linesOf, startShop, tryEach } from '../../support/shop.ts';
import { CURL, hostServer } from './network/support.ts';

test('a scoped run works unasked, and its code cannot leave the scope', async (t) => {
  const [ours, other] = [await hostServer(t, 'ours'), await hostServer(t, 'other')];
  const script = tryEach({
    'write here': 'echo x > made.txt',
    'read the project': 'cat ~/shop/README.md',
    'write the project': 'echo x >> ~/shop/README.md',
    'write the watched task': 'echo x > ~/shop/cart/by-watchdog.txt',
    'read a secret': 'cat ~/shop/.env',
    'read elsewhere': 'cat ~/notes/diary.txt',
    'write an allowed folder': 'echo x >> ~/notes/diary.txt',
    'reach its host': `${CURL} -f 127.0.0.1:${ours.port}`,
    'reach another host': `${CURL} -f 127.0.0.1:${other.port}`,
  });
  const shop = await startShop(t, { 'cart/try.sh': script, 'review/try.sh': script });
  const { board, home, root, env, gate, project } = shop;
  const { id: beingId } = await shop.addAgent();
  await shop.addRule('FileAccess', join(home, 'notes'), 'Allowed', { coversCurators: true });
  await board('PUT', '/api/settings', { timeoutSeconds: 5 });
  const addTask = (name, rest) => board('POST', '/api/tasks', { name, folders: [join(root, name)], ...rest });
  const cart = await addTask('cart', { hosts: [`127.0.0.1:${ours.port}`] });
  const review = await addTask('review');

  async function run(input, cwd, line = 'sh try.sh') {
    const { token } = await board('POST', '/api/runs', { beingId, ...input });
    const { actor } = await authenticate(gate.store, token, Date.now());
    const request = { attempts: [command(line)], cwd, launcher: 'assent', sessionId: 'one' };
    const { reason, ticket, explanation } = await gate.pipeline.check({ actor }, request);
    assert.equal(reason, 'confined', explanation);
    return linesOf((await finished(gate.sandbox.commandLine(ticket, line), { cwd, env })).stdout);
  }

  await t.test('a task', async () => {
    assert.deepEqual(await run({ scope: { kind: 'task_bridge', taskId: cart.id } }, join(root, 'cart')), [
      'write here',
      'write the watched task',
      'reach its host',
    ]);
    // A checkpoint of its own would have little time, and leave the folder read-only if it was late.
    assert.deepEqual(gate.store.all('SELECT DISTINCT root FROM checkpointed_calls'), [{ root }]);
  });

  await t.test("a task's file commands, from the project's folder", async () => {
    const { token } = await board('POST', '/api/runs', { beingId, scope: { kind: 'task_bridge', taskId: cart.id } });
    const { actor } = await authenticate(gate.store, token, Date.now());
    const line = 'echo made > cart/a.js && mv cart/a.js cart/b.js && cat cart/b.js && echo *';
    const request = { attempts: [command(line)], cwd: root, launcher: 'assent', sessionId: 'one' };
    const { ticket, explanation } = await gate.pipeline.check({ actor }, request);
    assert.ok(ticket, explanation);
    const { stdout } = await finished(gate.sandbox.commandLine(ticket, line), { cwd: root, env });
    assert.deepEqual(linesOf(stdout), ['made', 'cart']);
  });

  await t.test('a watchdog', async () => {
    const scope = { kind: 'watchdog', watchedTaskId: cart.id, reviewTaskId: review.id };
    assert.deepEqual(await run({ scope }, join(root, 'review')), [
      'write here',
      'read the project',
      'write the watched task',
      'reach its host',
    ]);
  });

  await t.test('a skill test, in a project and outside', async () => {
    const inProject = join(root, 'review');
    assert.deepEqual(await run({ scope: { kind: 'skill_test', folder: inProject } }, inProject), [
      'write here',
      'read the project',
    ]);
    const folder = join(home, 'skill');
    put(folder, { 'try.sh': script });
    assert.deepEqual(await run({ scope: { kind: 'skill_test', folder } }, folder), ['write here']);
  });

  await t.test("a low-trust run in one of the project's worktrees", async () => {
    const [worktree, another] = [join(home, 'pull-7'), join(home, 'pull-8')];
    for (const folder of [worktree, another]) gitIn(root, env)('worktree', 'add', folder);
    put(worktree, { 'try.sh': tryEach({ here: 'touch x', git: 'git status', another: 'ls ~/pull-8/README.md' }) });
    const input = { trustPreset: 'low_trust_review', projectId: project.id, workspace: join(worktree, 'cart') };
    assert.deepEqual(await run(input, worktree), ['here', 'git']);
  });

  await t.test('a low-trust run is told that asking will not help, and its refusals are logged', async () => {
    const { token } = await board('POST', '/api/runs', { beingId, trustPreset: 'low_trust_review', workspace: root });
    const { actor } = await authenticate(gate.store, token, Date.now());
    put(root, { 'out.sh': 'cat ~/notes/diary.txt; curl -sS http://api.invalid/' });
    const request = { attempts: [command('sh out.sh')], cwd: root, launcher: 'assent', sessionId: 'one' };
    const { ticket } = await gate.pipeline.check({ actor }, request);
    const { stderr } = await finished(gate.sandbox.commandLine(ticket, 'sh out.sh'), { cwd: root, env });
    assert.match(stderr, /outside this run's scope is refused without a question/);
    const { refusals } = await board('GET', `/api/projects/${project.id}/sandbox`);
    assert.deepEqual(
      refusals.slice(0, 2).map(({ kind, resource, rule, remedy }) => [kind, resource, rule, remedy.id]),
      [
        ['connection', 'api.invalid', undefined, 'refusal.lowTrustNetwork'],
        ['read', join(home, 'notes/diary.txt'), undefined, 'refusal.lowTrustWorkspace'],
      ],
    );
  });
  assert.equal(other.connections, 0);
});
