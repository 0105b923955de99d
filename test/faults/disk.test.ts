import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchEnvironment } from '../support/cli.ts';
import { command, scratchFolder } from '../support/gate.ts';
import { assent, prefixesIn, serveBuilt } from './support.ts';

const OWN_MOUNTS = ['--map-root-user', '--mount'];
const IS_INSIDE = 'ASSENT_TEST_OWN_MOUNTS';
const MOST_CALLS = 2000;

const whyNot = (program, args) =>
  spawnSync(program, args).status === 0 ? false : `needs "${program} ${args.join(' ')}", which fails here`;

/** Takes a gate through a time in which its disk takes no writes. */
async function outlasts(t, { env, fail, mend, says }) {
  const gate = await serveBuilt(t, { env });
  const agent = await gate.addAgent();
  await gate.addRule('CommandLine', 'dotnet', 'Allowed', { coversCurators: true });
  const pending = agent.check(command('deploy'));
  const [question] = await gate.waiting();

  fail(gate);
  // Room that the write-ahead log already has lasts a while.
  const allowed = [];
  let decision;
  while (allowed.length < MOST_CALLS) {
    decision = await agent.check(command(`dotnet run ${allowed.length}`));
    if (decision.result !== 'Allowed') break;
    allowed.push(`dotnet run ${allowed.length}`);
  }
  assert.partialDeepStrictEqual(decision, { result: 'Denied', reason: 'error', stage: 'audit' });
  assert.match(decision.explanation, says);
  const hook = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'dotnet run' }, cwd: '/srv' };
  const { hookSpecificOutput } = await agent.call('POST', '/api/hooks/claude-code', hook);
  assert.equal(hookSpecificOutput.permissionDecision, 'deny');
  assert.match(hookSpecificOutput.permissionDecisionReason, says);

  const [rule] = (await gate.board('GET', '/api/permissions/list')).rules;
  for (const call of [
    ['POST', '/api/permissions/save', { permissionType: 'CommandLine', resourcePrefix: 'lost', result: 'Denied' }],
    ['DELETE', `/api/permissions/${rule.id}`],
    ['POST', '/api/rules/import', { text: '{"permissions":{"deny":["Bash(lost:*)"]}}', agent: null }],
    ...[undefined, '1h', 'always'].map((remember) => [
      'POST',
      `/api/approvals/${question.id}`,
      { result: 'Allowed', remember },
    ]),
  ]) {
    const { status, body } = await gate.board.raw(...call);
    assert.equal(status, 503, JSON.stringify([call, body]));
    assert.match(body.error.message, says);
  }
  assert.deepEqual(await prefixesIn(gate), ['dotnet']);
  assert.equal((await gate.waiting())[0].id, question.id);
  assert.equal((await agent.evaluate(command('deploy'))).result, 'AskUser');
  await gate.audit();

  mend(gate);
  await gate.answer(question, { result: 'Allowed', remember: 'always' });
  assert.equal((await pending).result, 'Allowed');
  assert.equal((await agent.check(command('dotnet test'))).result, 'Allowed');
  await gate.stop('SIGKILL');

  const again = await serveBuilt(t, { env: gate.env, boardKey: gate.boardKey });
  assert.deepEqual(await prefixesIn(again), ['dotnet', 'deploy']);
  const logged = (await again.audit('?limit=1000&result=Allowed')).map(({ resource }) => resource);
  assert.deepEqual(logged.reverse(), [...allowed, 'deploy', 'dotnet test']);
  await again.stop();
}

function smallDisk(t) {
  const disk = scratchFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', disk]);
  t.after(() => execFileSync('umount', ['--lazy', disk]));
  const filler = join(disk, 'filler');
  return {
    env: scratchEnvironment({ ASSENT_HOME: join(disk, 'data') }),
    fill: () => assert.throws(() => writeFileSync(filler, Buffer.alloc(5 << 20)), { code: 'ENOSPC' }),
    free: () => rmSync(filler),
    remount: (mode) => execFileSync('mount', ['-o', `remount,${mode}`, disk]),
  };
}

if (process.env[IS_INSIDE]) {
  test('a disk that fills', async (t) => {
    const { env, fill, free } = smallDisk(t);
    await outlasts(t, { env, fail: fill, mend: free, says: /The disk that holds \S+ is full/ });
  });

  test('a start on a full or read-only disk', async (t) => {
    const { env, fill, free, remount } = smallDisk(t);
    const refusal = async () => (await assent(env.ASSENT_HOME, ['serve', '--port', '0'])).stderr;
    fill();
    assert.match(await refusal(), /is full/);
    free();
    const first = await serveBuilt(t, { env });
    await first.addRule('CommandLine', 'dotnet', 'Denied');
    await first.stop();

    fill();
    assert.match(await refusal(), /is full/);
    free();
    remount('ro');
    assert.match(await refusal(), /is read-only/);
    remount('rw');
    assert.deepEqual(await prefixesIn(await serveBuilt(t, { env, boardKey: first.boardKey })), ['dotnet']);
  });
} else {
  const skip = whyNot('unshare', [...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', scratchFolder()]);
  test('a full disk denies, says why and recovers, and a start on a full or read-only one says why', { skip }, () => {
    const { status, stdout } = spawnSync('unshare', [...OWN_MOUNTS, process.execPath, import.meta.filename], {
      env: { PATH: process.env.PATH, [IS_INSIDE]: '1' },
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout);
    assert.match(stdout, /pass 2/);
  });

  // The system will not remount a disk read-only under an open database, so a limit of no bytes refuses the writes.
  test('a disk that stops taking writes denies, says why and recovers', { skip: whyNot('prlimit', ['-V']) }, (t) => {
    const limit = (bytes) => (gate) => execFileSync('prlimit', [`--pid=${gate.child.pid}`, `--fsize=${bytes}:`]);
    return outlasts(t, { fail: limit(0), mend: limit('unlimited'), says: /is read-only or refuses writes/ });
  });
}
