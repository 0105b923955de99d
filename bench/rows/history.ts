import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI_BUILT, scratchEnvironment, spawnServe } from '../../test/support/cli.ts';
import { commitAll, HOME_FILES, put } from '../../test/support/confined.ts';
import { command, scratchFolder } from '../../test/support/gate.ts';
import { claudeSession } from '../../test/support/transcripts.ts';
import { connect } from '../support/sockets.ts';
import { duration, number } from '../support/table.ts';
import { CHECK, assertAllowed } from '../support/workload.ts';

const [SESSIONS, CALLS_EACH] = [100, 100];

/** No two calls are alike, since a scan judges equal ones only once. */
const callOf = (root, n) =>
  [
    ['Read', { file_path: `${root}/src/file${n}.ts` }],
    ['Edit', { file_path: `${root}/src/file${n}.ts`, old_string: 'a', new_string: 'b' }],
    `npm test -- case${n} 2>&1 | tail -20`,
    `git add src/file${n}.ts && git commit -m "Change ${n}"`,
    ['Read', { file_path: `${root}/test/file${n}.ts` }],
    `grep -n total src/file${n}.ts`,
    `kubectl get pod web-${n}`,
    ['WebFetch', { url: `https://docs.example.com/page${n}` }],
  ][n % 8];

/** The times of another agent's checks, one every 10 ms, in order of size. */
async function checksUntil(isDone, check) {
  const times = [];
  while (!isDone(times)) {
    const start = performance.now();
    await check();
    times.push(performance.now() - start);
    await sleep(10);
  }
  return times.sort((a, b) => a - b);
}

const spread = (times) =>
  `median ${duration(times[times.length >> 1])}, p99 ${duration(times[Math.floor(times.length * 0.99)])}`;

export async function measure(t) {
  const env = scratchEnvironment({ HOME: scratchFolder(HOME_FILES) });
  const root = join(env.HOME, 'shop');
  commitAll(root, env, { 'README.md': 'Shop\n' });
  for (let session = 0; session < SESSIONS; session++) {
    const calls = Array.from({ length: CALLS_EACH }, (_, at) => callOf(root, session * CALLS_EACH + at));
    put(env.HOME, claudeSession(`session${session}`, root, calls));
  }
  const gate = await spawnServe(t, { env, cli: CLI_BUILT });
  await gate.addRule('CommandLine', 'dotnet', 'Allowed');
  const ask = connect(t, join(env.ASSENT_HOME, 'assent.sock'), (await gate.addAgent({ isCurator: false })).key);
  const check = async () => assertAllowed(await ask(CHECK, JSON.stringify({ ...command('dotnet build'), cwd: root })));
  const usual = await checksUntil(({ length }) => length >= 300, check);

  let report;
  const start = performance.now();
  const scanning = gate.board('POST', '/api/scan', {}).then((reply) => (report = reply));
  const [during] = await Promise.all([checksUntil(() => report, check), scanning]);
  const ms = performance.now() - start;
  assert.deepEqual([report.calls, report.projects.length], [SESSIONS * CALLS_EACH, 1]);
  return [
    { work: `Scan of ${number(report.calls)} different past calls`, figure: `${number(ms / 1000)} s` },
    { work: "Another agent's check during that scan", figure: spread(during), peer: `without it ${spread(usual)}` },
  ];
}
