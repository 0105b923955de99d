import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { installHook } from '../../../src/main/clients/connection/install.ts';
import { LIMITS } from '../../../src/shared/limits.ts';
import { ROOT, SHOP } from '../../support/gate.ts';
import { SETTINGS, gateWithHome } from './support.ts';

const SCRIPT = '.assent/hooks/claude-code.sh';
const ASKS = { cwd: SHOP, tool_name: 'Bash', tool_input: { command: 'dotnet run' } };
const IDLE = { tool_name: 'TodoWrite' };

async function connected(t, ...options) {
  const gate = await gateWithHome(t, ...options);
  await gate.connect();
  return gate;
}

function assertBlocked({ code, stdout, stderr }, cause) {
  assert.equal(code, 2);
  if (stdout) assert.equal(JSON.parse(stdout).decision, 'block');
  assert.match(stderr, /^Assent blocked this call: .*[Aa]sk the person to /);
  assert.match(stderr, cause);
}

test('it prints one JSON object, whatever the shell, the folder name, the proxy or ~/.curlrc', async (t) => {
  const gate = await connected(t, { '.curlrc': '--include\n' }, "it's $ours");
  await gate.addRule('CommandLine', 'dotnet', 'Denied', { description: '100% \\n "no"' });
  for (const shell of ['/bin/sh', '/bin/bash']) {
    const { code, stdout } = await gate.startHook(ASKS, { shell, env: { ALL_PROXY: gate.url, PATH: gate.home } });
    assert.equal(code, 0);
    assert.ok(JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason.includes('100% \\n "no"'));
  }
});

test('it works where /bin/sh is bash or zsh', async (t) => {
  const gate = await connected(t);
  for (const shell of ['/bin/bash', '/bin/zsh']) {
    const { code, stdout } = await gate.startHook(IDLE, { shell, argv0: '/bin/sh' });
    assert.deepEqual([code, stdout], [0, '{}\n']);
    const unreadable = { tool_name: 'Bash', tool_input: {} };
    assert.match((await gate.startHook(unreadable, { shell, argv0: '/bin/sh' })).stdout, /"(block|deny)"/);
  }
});

test('it blocks if its script is missing or empty, whatever the shell', async (t) => {
  const gate = await connected(t);
  for (const damage of [() => gate.write(SCRIPT, ''), () => rmSync(join(gate.home, SCRIPT))]) {
    damage();
    for (const shell of ['/bin/sh', '/bin/bash'])
      assertBlocked(await gate.startHook(IDLE, { shell }), /its hook is not installed/);
  }
});

test('it blocks if its script is cut short', async (t) => {
  const gate = await connected(t);
  const script = gate.read(SCRIPT).trimEnd();
  for (let length = 1; length < script.length; length += 199) {
    gate.write(SCRIPT, script.slice(0, length));
    for (const shell of ['/bin/sh', '/bin/bash'])
      assert.equal((await gate.startHook(IDLE, { shell })).code, 2, `${shell}, after ${length} characters`);
  }
});

test('a slow answer arrives whole, and meanwhile the key is in no arguments or environment', async (t) => {
  const gate = await connected(t);
  const hook = gate.startHook(ASKS);
  const [question] = await gate.waiting();
  if (process.platform === 'linux') {
    const { pid } = hook.child;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim().split(' ');
    assert.deepEqual(
      children.map((child) => readFileSync(`/proc/${child}/comm`, 'utf8')),
      ['curl\n'],
    );
    for (const file of [pid, ...children].flatMap((each) => [`/proc/${each}/cmdline`, `/proc/${each}/environ`]))
      assert.doesNotMatch(readFileSync(file, 'utf8'), /assent_agent_/);
  }
  assert.equal(statSync(join(gate.folder, 'hooks/claude-code.headers')).mode & 0o777, 0o600);

  // The headers of a second caller's reply show that a beat has passed.
  const agent = await gate.addAgent();
  const headers = { authorization: `Bearer ${agent.key}` };
  const other = await fetch(`${gate.url}/api/hooks/claude-code`, {
    method: 'POST',
    headers,
    body: JSON.stringify(ASKS),
  });
  await other.body.cancel();
  await gate.answer(question, { result: 'Allowed' });
  const { code, stdout } = await hook;
  assert.equal(code, 0);
  assert.match(stdout, /^\{.*"permissionDecision":"allow".*\}\n$/);
});

for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`${signal} to its shell alone withdraws the question`, async (t) => {
    const gate = await connected(t);
    const { child } = gate.startHook(ASKS);
    await gate.waiting();
    child.kill(signal);
    await gate.waiting(0);
    assert.equal((await gate.audit())[0].reason, 'cancelled');
  });
}

test('it blocks on bad input, a bad key, a missing curl and a stopped gate', async (t) => {
  const gate = await connected(t);
  assertBlocked(await gate.startHook('{"tool_name":'), /not valid JSON/);
  assertBlocked(await gate.startHook({ tool_name: 'Bash' }), /command: /);
  assertBlocked(await gate.startHook('x'.repeat(LIMITS.bodyBytes + 1)), /over the limit|connection to Assent broke/);
  for (const ASSENT_RUN_HEADERS of ['', join(gate.home, 'absent'), gate.home])
    assertBlocked(await gate.startHook(IDLE, { env: { ASSENT_RUN_HEADERS } }), /key cannot be read.*assent run/);

  const script = gate.read(SCRIPT);
  gate.write(SCRIPT, script.replace(/^curl=.*/m, 'curl=/absent/curl'));
  assertBlocked(await gate.startHook(IDLE), /needs curl/);
  gate.write(SCRIPT, '');
  assertBlocked(await gate.startHook(IDLE), /hook is not installed/);
  gate.gate.clients.refreshHooks();
  assert.equal((await gate.startHook(IDLE)).stdout, '{}\n');

  gate.write('.assent/hooks/claude-code.headers', 'Authorization: Bearer wrong\n');
  assertBlocked(await gate.startHook(IDLE), /does not accept this agent's key/);
  await gate.gate.close();
  const stopped = await gate.startHook(IDLE);
  assertBlocked(stopped, /^Assent blocked this call: Assent is not running/);
  assert.match(stopped.stderr, /For the person only: .*assent disconnect --all.* An agent must not/);
});

test('aimed at a URL, it blocks on junk, an error, a crash and silence', async (t) => {
  const gate = await gateWithHome(t);
  const ALLOW = '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow"}}';
  let reply;
  const server = createServer((request, response) => request.resume().on('end', () => reply(response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  await installHook(
    { home: gate.home, env: {}, dataFolder: gate.folder, appRoot: ROOT },
    { client: 'claude-code', target: { url: `http://127.0.0.1:${server.address().port}/` } },
    () => ({ agentId: 'agent', keyId: 'key', key: 'secret' }),
  );
  const hookGiven = (answer) => ((reply = answer), gate.startHook(IDLE));

  for (const spaces of ['', ' '.repeat(LIMITS.awayHours * 7200)])
    assert.equal((await hookGiven((response) => response.end(spaces + ALLOW))).stdout, `${ALLOW}\n`);
  for (const junk of ['', 'ok', '<html></html>', `banner\n${ALLOW}`, ALLOW.slice(0, -1), '{"decision":"deny"}', '[]'])
    assertBlocked(await hookGiven((response) => response.end(junk)), /could not be understood/);
  for (const status of [204, 302, 404, 500])
    assertBlocked(await hookGiven((response) => response.writeHead(status).end(ALLOW)), /could not be understood/);
  assertBlocked(await hookGiven((response) => response.write(ALLOW, () => response.destroy())), /broke/);

  gate.write(SCRIPT, gate.read(SCRIPT).replace(/^seconds=.*/m, 'seconds=1'));
  assertBlocked(await hookGiven(() => {}), /did not answer in time/);
});

const DECIDING_EVENT = /^(PreToolUse|PermissionRequest|UserPromptExpansion|BeforeTool)$/;

test('the hook waits longer than the gate can, and each client longer than the hook', async (t) => {
  const gate = await gateWithHome(t);
  for (const [client, file] of Object.entries(SETTINGS)) {
    await gate.connect(client);
    const setting = (name) => Number(new RegExp(`^${name}=(.*)`, 'm').exec(gate.read(`.assent/hooks/${client}.sh`))[1]);
    assert.ok(setting('seconds') > LIMITS.timeoutSeconds);
    const hookSeconds = Number(/--wait (\d+)/.exec(gate.read(file))[1]) + setting('margin');
    assert.ok(hookSeconds > LIMITS.awayHours * 3600);
    for (const [event, [{ hooks }]] of Object.entries(JSON.parse(gate.read(file)).hooks))
      if (DECIDING_EVENT.test(event))
        assert.ok(hooks[0].timeout / (client === 'gemini-cli' ? 1000 : 1) >= hookSeconds + 60);
  }
});

test('a hook that only reports prints nothing and never fails, with the gate stopped or hung', async (t) => {
  const gate = await gateWithHome(t);
  for (const client of Object.keys(SETTINGS)) await gate.connect(client);
  const reports = Object.values(SETTINGS)
    .flatMap((file) => Object.entries(JSON.parse(gate.read(file)).hooks))
    .filter(([event]) => !DECIDING_EVENT.test(event));
  assert.equal(reports.length, 13);
  function assertSilent([event, [{ hooks }]]) {
    const options = { input: '{}', encoding: 'utf8', env: { HOME: gate.home }, timeout: 60_000 };
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', hooks[0].command], options);
    assert.deepEqual([status, stdout, stderr], [0, '', ''], event);
  }
  // The gate runs in this process, so it cannot answer during a synchronous call.
  reports.filter(([event]) => event === 'Stop' || event === 'AfterTool').forEach(assertSilent);
  await gate.gate.close();
  reports.forEach(assertSilent);
});

test('a write over a file that is too large to show says that it replaces it', async (t) => {
  const gate = await gateWithHome(t, { 'large.txt': 'x'.repeat(300_000), 'small.txt': 'old' });
  async function changeShown(client, tool_name, tool_input) {
    await gate.connect(client);
    const hook = gate.startHook({ cwd: gate.home, tool_name, tool_input }, { client });
    const [question] = await gate.waiting();
    await gate.answer(question, { result: 'Denied' });
    await hook;
    return [question.changes[0].before, question.changes[0].replacesUnshown];
  }
  await gate.board('PUT', '/api/policy', { packs: [] });
  const write = (file_path) => changeShown('claude-code', 'Write', { file_path, content: 'new' });
  assert.deepEqual(await write('large.txt'), ['', { bytes: 300_000 }]);
  assert.deepEqual(await write('small.txt'), ['old', undefined]);
  assert.deepEqual(await write('new.txt'), ['', undefined]);
  const command = '*** Begin Patch\n*** Add File: large.txt\n+new\n*** End Patch';
  assert.deepEqual(await changeShown('codex', 'apply_patch', { command }), ['', { bytes: 300_000 }]);
});
