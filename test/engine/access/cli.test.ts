import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { keepRunHeaders } from '../../../src/cli/commands/access/run-headers.ts';
import { movableClock, startTeam } from '../../support/access.ts';
import { CLI_SOURCE, runCli, scratchEnvironment } from '../../support/cli.ts';
import { SHOP, file, until } from '../../support/gate.ts';

async function teamWithCli(t) {
  const env = scratchEnvironment();
  const team = await startTeam(t, { folder: env.ASSENT_HOME });
  const cli = (args, extra) => runCli(args, { env: { ...env, ...extra } });
  async function confirmed(args, extra) {
    const running = cli(args, extra);
    await team.answer((await team.waiting())[0], { result: 'Allowed' });
    return running;
  }
  return { ...team, env, cli, confirmed, runs: async () => (await team.board('GET', '/api/runs')).runs };
}

const tokenIn = (text) => /^Authorization: Bearer (\S+)$/m.exec(text)[1];

test('login keeps a private key after one confirmation, a run does not get it, and logout revokes it', async (t) => {
  const { cli, confirmed, env, board } = await teamWithCli(t);
  const saved = join(env.ASSENT_HOME, 'login.json');
  assert.equal((await confirmed(['login'])).code, 0);
  assert.equal(statSync(saved).mode & 0o777, 0o600);
  assert.match((await cli(['companies'])).stdout, /Personal/);
  assert.match((await confirmed(['companies'], { ASSENT_RUN_HEADERS: 'set' })).stdout, /Personal/);

  assert.equal((await cli(['logout'])).code, 0);
  assert.ok(!existsSync(saved));
  assert.ok((await board('GET', '/api/keys')).keys.at(-1).revokedAt);
});

test('run needs one confirmation, hands over a private token and the exit code, and ends the run', async (t) => {
  const team = await teamWithCli(t);
  await team.addBeing();
  const script = 'ls -l "$ASSENT_RUN_HEADERS"; cat "$ASSENT_RUN_HEADERS"; env; exit 7';
  const { code, stdout } = await team.confirmed(['run', '--', 'sh', '-c', script], { ASSENT_AGENT_KEY: 'long-lived' });
  const [run] = await team.runs();
  assert.equal(code, 7);
  assert.match(stdout, new RegExp(`^-rw------- .*\nAuthorization: Bearer \\S+\nX-Assent-Run-Id: ${run.id}\n`));
  assert.doesNotMatch(stdout, /long-lived|assent_renewal/);
  assert.partialDeepStrictEqual(run, { outcome: 'failed', exitCode: 7, program: 'sh' });
  assert.equal((await team.holding(tokenIn(stdout)).call.raw('GET', '/api/agent/tasks')).status, 401);
  assert.deepEqual(readdirSync(join(team.env.ASSENT_HOME, 'runs')), []);

  const keyed = { ASSENT_BOARD_KEY: team.boardKey };
  assert.equal((await team.cli(['run', 'no-such-program'], keyed)).code, 127);
  assert.match((await team.cli(['run', '--task', '', 'true'], keyed)).stderr, /cannot be empty/);
});

test('run passes a signal on, and keeps the board key from its child', async (t) => {
  const team = await teamWithCli(t);
  await team.addBeing();
  const script =
    'process.on("SIGTERM", () => process.exit(42)); console.log(process.env.ASSENT_BOARD_KEY); setInterval(() => {}, 1000)';
  const child = spawn(process.execPath, [CLI_SOURCE, 'run', process.execPath, '-e', script], {
    env: { ...team.env, ASSENT_BOARD_KEY: team.boardKey },
  });
  t.after(() => child.kill());
  assert.equal(String(await once(child.stdout, 'data')), 'undefined\n');
  child.kill('SIGTERM');
  assert.deepEqual(await once(child, 'exit'), [42, null]);
  assert.equal((await team.runs())[0].exitCode, 42);
});

test('the header file gets a working token after a sleep that outlasted the old one', async (t) => {
  const clock = movableClock();
  const team = await startTeam(t, { now: clock.now });
  const run = await team.startRun(await team.addBeing());
  const headers = keepRunHeaders(run, team.folder, { socket: team.gate.folder.socket }, clock.now);
  t.after(() => headers.stop());
  const token = () => tokenIn(readFileSync(headers.file, 'utf8'));
  clock.advance(8 * 3_600_000);
  await until(() => token() !== run.token);
  assert.equal(await team.holding(token()).verdict(file(`${SHOP}/a`, 'read')), 'Allowed policy');
});

test('companies, members, tasks, grants, keys and private resources are managed by name', async (t) => {
  const team = await teamWithCli(t);
  async function assent(line) {
    const { code, stdout, stderr } = await team.cli(line.split(' '), { ASSENT_BOARD_KEY: team.boardKey });
    assert.equal(code, 0, `${line}: ${stderr}`);
    return stdout;
  }
  const agent = await team.addBeing();
  await assent('companies add Studio');
  assert.match(await assent('companies set Studio --name Agency'), /Agency/);
  assert.match(
    await assent('members add Reviewer --role operator --company Agency'),
    /Reviewer +user +operator +active/,
  );
  const reviewer = team.holding((await assent('people key Reviewer')).trim());
  assert.equal((await reviewer.call('GET', '/api/me')).user.name, 'Reviewer');
  assert.match(await assent('members set Builder --projects granted'), /Builder +agent +member +active +granted/);
  assert.match(await assent('grants add Builder projects:work --project shop'), /Builder +projects:work +shop/);
  assert.match(
    await assent(`tasks add Cart --folder ${SHOP}/cart --host a.test --host b.test`),
    /cart, a.test, b.test/,
  );
  const bridge = team.holding((await assent('keys add Builder --task Cart')).trim());
  assert.equal(await bridge.verdict(file(`${SHOP}/cart/a`, 'write')), 'Allowed policy');
  await assent('tasks set Cart --no-agent');
  assert.equal(await bridge.verdict(file(`${SHOP}/cart/a`, 'write')), 'Denied out_of_scope');
  assert.match(await assent('private add DataAccess mail/owner'), /Owner +DataAccess +mail\/owner/);
  await assent(`runs end ${(await team.startRun(agent)).id}`);
  assert.match(await assent('runs'), /Builder .* stopped/);
  await assent(`board-keys revoke ${(await team.board('POST', '/api/keys', { name: 'Spare' })).id}`);
  assert.match(await assent('board-keys'), /Spare .* revoked/);
});
