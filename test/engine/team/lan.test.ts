import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { send } from '../../../src/cli/transport.ts';
import { replyOf } from '../../../src/shared/reply.ts';
import { CLI_BUILT, scratchEnvironment } from '../../support/cli.ts';
import { until } from '../../support/gate.ts';
import { makeCertificate } from '../../support/team.ts';

// Both addresses exist only inside the two namespaces, which have no way out.
const [GATE, LAPTOP] = ['10.77.0.1', '10.77.0.2'];
const URL_OF_GATE = `https://${GATE}:8417`;

const probe = spawnSync(
  'unshare',
  ['-rn', 'sh', '-c', 'command -v nsenter && ip link add one type veth peer name two'],
  { encoding: 'utf8' },
);
const skip = probe.status !== 0 && `no network namespaces here: ${probe.error?.message ?? probe.stderr.trim()}`;

/** `launcher` makes the namespace, which lasts as long as the process that it starts. */
async function namespace(t, [launcher, ...args]) {
  const holder = spawn(launcher, [...args, 'sh', '-c', 'echo ready; exec cat']);
  t.after(() => holder.kill());
  await once(holder.stdout, 'data');
  const enter = ['-t', String(holder.pid), '-U', '-n', '--preserve-credentials'];
  const env = scratchEnvironment();
  const start = (command, more) =>
    spawn('nsenter', [...enter, ...command], { env: { ...env, ...more }, cwd: env.HOME });
  async function run(command, { input = '', ...more } = {}) {
    const child = start(command, more);
    child.stdin.end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, output: stdout + stderr };
  }
  const ip = (line) => execFileSync('nsenter', [...enter, 'ip', ...line.split(' ')]);
  return { pid: holder.pid, enter, env, start, run, ip };
}

const assent = (line) => [process.execPath, CLI_BUILT, ...line.split(' ')];

test('an agent on one machine asks a gate on another, over a LAN', { skip }, async (t) => {
  const server = await namespace(t, ['unshare', '-rn']);
  const laptop = await namespace(t, ['nsenter', ...server.enter, 'unshare', '-n']);
  server.ip(`link add wire type veth peer name wire netns ${laptop.pid}`);
  for (const [{ ip }, address] of [
    [server, GATE],
    [laptop, LAPTOP],
  ])
    for (const line of [`addr add ${address}/24 dev wire`, 'link set wire up', 'link set lo up']) ip(line);
  // An address is listed only once its link has a carrier.
  await until(() => String(server.ip('link show wire')).includes('state UP'));

  const { ca, files } = makeCertificate(`IP:${GATE}`);
  const serving = server.start(
    assent(`serve --json --mode authenticated --bind lan --cert ${files.certFile} --key ${files.keyFile}`),
  );
  t.after(() => serving.kill('SIGKILL'));
  serving.stderr.pipe(process.stderr);
  const { teamUrl, boardKey } = JSON.parse((await once(serving.stdout, 'data'))[0]);
  assert.equal(teamUrl, URL_OF_GATE);
  const socket = join(server.env.ASSENT_HOME, 'assent.sock');
  const board = async (method, path, body) =>
    replyOf(await send({ socket }, { method, path, body, headers: { authorization: `Bearer ${boardKey}` } }));

  const { code } = JSON.parse((await server.run(assent('invite agent --json'), { ASSENT_BOARD_KEY: boardKey })).output);
  const connect = (more) => laptop.run(assent(`connect claude-code --invite ${code} ${more}`));
  assert.match((await connect(`--url http://${GATE}:8417`)).output, /unencrypted/);
  assert.match((await connect(`--url ${teamUrl}`)).output, /not trusted/);
  assert.match((await connect(`--url ${teamUrl} --ca ${ca}`)).output, /is connected/);

  const { hooks } = JSON.parse(readFileSync(join(laptop.env.HOME, '.claude/settings.json'), 'utf8'));
  const hook = ['sh', '-c', hooks.PreToolUse[0].hooks[0].command];
  const input = (command) => JSON.stringify({ cwd: '/srv/shop', tool_name: 'Bash', tool_input: { command } });
  const asking = laptop.run(hook, { input: input('git push origin main') });
  const { id } = await until(async () => (await board('GET', '/api/approvals')).approvals[0]);
  await board('POST', `/api/approvals/${id}`, { result: 'Allowed' });
  assert.match((await asking).output, /"permissionDecision":"allow"/);
  for (const line of ['cat ~/.assent/hooks/claude-code.headers', `curl ${teamUrl}/api/approvals`]) {
    assert.match((await laptop.run(hook, { input: input(line) })).output, /"permissionDecision":"deny"/);
    assert.equal((await board('GET', '/api/audit?limit=1')).entries[0].reason, 'self_protection');
  }

  const remote = { ASSENT_URL: teamUrl, ASSENT_CA: ca, ASSENT_BOARD_KEY: boardKey };
  await laptop.run([...assent('run --skill-test /srv/shop --'), ...hook], { ...remote, input: input('git push') });
  assert.ok((await board('GET', '/api/audit?limit=5')).entries.some(({ reason }) => reason === 'out_of_scope'));
  assert.equal((await laptop.run(assent('mcp add files -- true'), remote)).code, 0);
  assert.ok((await board('GET', '/api/beings')).beings.every(({ machine }) => machine.home === laptop.env.HOME));

  writeFileSync(join(laptop.env.ASSENT_HOME, 'hooks/claude-code.sh'), 'exit 2');
  assert.partialDeepStrictEqual(await laptop.run(assent('doctor --repair')), { code: 0 });
  await laptop.run(assent('disconnect claude-code'));
  assert.ok((await board('GET', '/api/agent-keys')).keys[0].revokedAt);
  assert.ok(!existsSync(join(laptop.env.ASSENT_HOME, 'assent.db')));
});
