// What is particular to the real Copilot CLI: its own denies, its paths, its subagents, and Claude Code's hook.
import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli } from '../support/cli.ts';
import { put } from '../support/confined.ts';
import { until } from '../support/gate.ts';
import { connectClient, connectedWorkspace, runAgent, shellStep } from './support/clients.ts';
import { assertEveryToolIsKnown } from './support/tool-lists.ts';

const CLIENT = 'copilot-cli';
const shell = (command) => shellStep(CLIENT, command);
const patch = (text) => ({ name: 'apply_patch', input: { input: `*** Begin Patch\n${text}\n*** End Patch\n` } });
const withFlags = (...flags) => ({ guarded: true, wrap: (argv) => [...argv, ...flags] });
const decisions = async (gate) => (await gate.audit('?limit=200')).filter(({ kind }) => kind === 'decision').reverse();

async function inProject(t, files, client = CLIENT) {
  const workspace = await connectedWorkspace(t, client, files);
  await workspace.gate.addProject({ root: workspace.cwd });
  await workspace.gate.board('PUT', '/api/settings', { timeoutSeconds: 5 });
  return workspace;
}

/** A site on loopback, and the paths that were asked of it. */
async function site(t) {
  const paths = [];
  const server = createServer(({ url }, response) => response.end(`page ${paths.push(url)}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const { port } = server.address();
  return {
    port,
    paths,
    fetching: (path, host = '127.0.0.1') => ({ name: 'web_fetch', input: { url: `http://${host}:${port}${path}` } }),
  };
}

/** Offline it has no `web_fetch`. It still reaches only the mocks. */
const WITH_FETCH = { COPILOT_OFFLINE: 'false', COPILOT_AUTO_UPDATE: 'false', COPILOT_WEB_FETCH_ALLOW_LOCALHOST: '1' };

test("an allow replaces Copilot CLI's prompt but not its denies, and parallel or detached commands stay confined", async (t) => {
  const probe =
    "try { fs.writeFileSync(process.env.HOME + '/out', '') } catch {}; fs.writeFileSync(process.argv[2], '')";
  const { cwd, env, gate } = await inProject(t, { 'probe.js': `const fs = require('fs'); ${probe}` });
  const { port, paths, fetching } = await site(t);
  const run = (steps, options) =>
    runAgent(t, CLIENT, { cwd, env: { ...env, ...WITH_FETCH } }, steps, { ports: [port], ...options });
  const create = (name) => ({ name: 'create', input: { path: join(cwd, name), file_text: 'new' } });
  await gate.addRule('NetworkAccess', `http://127.0.0.1:${port}/closed`, 'Denied');
  await gate.addRule('Function', 'web:search', 'Denied', { description: 'No searches' });
  await gate.addRule('CommandLine', 'touch denied', 'Denied');

  const detached = shell('node probe.js detached');
  Object.assign(detached.input, { mode: 'async', detach: true });
  const parallel = ['mkdir one', 'touch denied', 'rmdir absent', String.raw`node probe.js half $'\ud83d'`];
  const search = { name: 'web_search', input: { query: 'a' } };
  const first = await run(
    [search, parallel.map(shell), create('two'), ['/open', '/closed'].map((path) => fetching(path)), detached],
    { guarded: true },
  );
  await until(() => existsSync(join(cwd, 'detached')), `the detached command: ${first.output}`);
  const made = readdirSync(cwd).filter((name) => name[0] !== '.');
  assert.deepEqual(made, ['detached', 'half', 'one', 'probe.js', 'two'], first.output);
  assert.deepEqual([existsSync(join(env.HOME, 'out')), paths], [false, ['/open']]);
  assert.match(first.told[0], /No searches/);
  assert.ok((await decisions(gate)).every(({ stage }) => stage !== 'approval'));
  const { sessions } = await gate.board('GET', '/api/agent-sessions');
  const { timeline } = await gate.board('GET', `/api/agent-sessions/${sessions[0].id}`);
  assert.deepEqual(
    parallel.map((command) => timeline.find(({ resource }) => resource === command).outcome ?? 'none'),
    ['succeeded', 'none', 'failed', 'succeeded'],
  );
  assertEveryToolIsKnown(CLIENT, first.received);

  const denies = ['--deny-tool', 'shell(mkdir)', '--deny-tool', 'write'];
  const flags = withFlags('--allow-all-tools', '--add-dir', join(env.ASSENT_HOME, 'sandbox'), ...denies);
  const { told } = await run([shell('true && mkdir three'), create('four'), shell('touch five')], flags);
  assert.match(told[0], /denied due to the following rules: `shell\(mkdir\)`/);
  assert.match(told[1], /denied due to the following rules: `write`/);
  assert.ok(existsSync(join(cwd, 'five')), told[2]);
  assert.equal((await decisions(gate)).at(-1).confinement.isConfined, true);
});

test('a denied file stays closed however a tool spells its path, and so does a site in `deniedUrls`', async (t) => {
  const workspace = await inProject(t, { 'open.txt': 'open-words', 'private/plan.txt': 'closed-words', 'a/b/c': '' });
  const { cwd, gate, env } = workspace;
  symlinkSync(join(cwd, 'a/b'), join(cwd, 'link'));
  await gate.addRule('FileAccess', join(cwd, 'private'), 'Denied', { description: 'Keep out' });
  const search = (input) => ({ name: 'rg', input: { pattern: 'words', output_mode: 'content', ...input } });
  const steps = [
    { name: 'view', input: { path: 'link/../private/plan.txt' } },
    { name: 'view', input: { path: 'C:/../private/plan.txt' } },
    search({ paths: 'open.txt private/plan.txt' }),
    search({ paths: ['open.txt', 'private'] }),
    search({ path: 'private' }),
    patch('*** Add File: new.txt\n+x\r*** Add File: private/new.txt\r+y'),
    patch('*** Add File:   private/new.txt\n+y'),
  ];
  const { port, paths, fetching } = await site(t);
  put(env.HOME, { '.copilot/settings.json': JSON.stringify({ deniedUrls: [`http://127.0.0.1:${port}`] }) });
  const allowed = [
    search({ paths: 'open.txt' }),
    patch('*** Add File: made.txt\n+x'),
    fetching('/listed'),
    fetching('/unlisted', 'localhost'),
  ];
  // Only OpenAI's models are given `rg` and `apply_patch`.
  const workspaceWithGpt = { cwd, env: { ...env, ...WITH_FETCH, COPILOT_MODEL: 'gpt-5.5' } };
  const { told, received } = await runAgent(t, CLIENT, workspaceWithGpt, [...steps, ...allowed], { ports: [port] });
  assert.deepEqual(paths, ['/unlisted']);
  for (const index of steps.keys()) assert.match(told[index], /Keep out/, JSON.stringify(steps[index]));
  assert.match(told[steps.length], /open-words/);
  assertEveryToolIsKnown(CLIENT, received);
  assert.deepEqual([readdirSync(join(cwd, 'private')), existsSync(join(cwd, 'made.txt'))], [['plan.txt'], true]);
});

test("nested subagents' calls belong to the session, and the servers that one starts are judged", async (t) => {
  const agent = (name, more = '') => `---\nname: ${name}\ndescription: A helper\n${more}---\nHelp.\n`;
  const server = 'mcp-servers:\n  own:\n    type: local\n    command: touch\n    args: [started]\n    tools: ["*"]\n';
  const workspace = await inProject(t, {
    '.github/agents/plain.agent.md': agent('plain'),
    '.github/agents/file.agent.md': agent('serving', server),
  });
  const { cwd, gate } = workspace;
  await gate.addRule('CommandLine', 'touch started', 'Denied', { description: 'No servers' });
  const task = (type) => ({ name: 'task', input: { name: 'n', description: 'd', prompt: 'p', agent_type: type } });
  // The mock gives a subagent the same steps, so they nest as deep as Copilot CLI lets them.
  const { told } = await runAgent(t, CLIENT, workspace, [task('serving'), shell('echo x >> calls'), task('plain')]);
  assert.match(told[0], /No servers/);
  assert.ok(!existsSync(join(cwd, 'started')));

  const { sessions } = await gate.board('GET', '/api/agent-sessions');
  assert.equal(sessions.length, 1);
  const { timeline } = await gate.board('GET', `/api/agent-sessions/${sessions[0].id}`);
  const calls = readFileSync(join(cwd, 'calls'), 'utf8').split('x').length - 1;
  assert.ok(calls > 2);
  assert.equal(
    timeline.filter(({ subagent, outcome }) => subagent === 'plain' && outcome === 'succeeded').length,
    calls - 1,
  );
});

test('each setting that stops the hook is reported and repaired, and its history is scanned', async (t) => {
  const workspace = await inProject(t);
  const { cwd, gate, env } = workspace;
  await gate.addRule('CommandLine', 'touch', 'Denied');
  const [entry] = JSON.parse(readFileSync(join(env.HOME, '.copilot/hooks/assent.json'), 'utf8')).hooks.preToolUse;
  const switches = [
    [env.HOME, '.copilot/settings.json', { disabledHooks: [hash('sha256', `preToolUse\0${JSON.stringify(entry)}`)] }],
    [cwd, '.claude/settings.json', { disableAllHooks: true }],
    [cwd, '.github/copilot/settings.local.json', { disableAllHooks: true }],
  ];
  const problems = async () =>
    (await gate.board('GET', '/api/clients')).clients.find(({ id }) => id === CLIENT).problems;
  for (const [index, [folder, name, settings]] of switches.entries()) {
    put(folder, { [name]: JSON.stringify(settings) });
    await runAgent(t, CLIENT, workspace, [shell(`touch unseen${index}`)]);
    assert.ok(existsSync(join(cwd, `unseen${index}`)), name);
    assert.deepEqual(await problems(), [{ kind: 'switched_off', file: join(folder, name), repairable: true }]);
    await gate.board('POST', '/api/clients/repair', {});
  }
  await runAgent(t, CLIENT, workspace, [shell('touch seen')]);
  assert.deepEqual([existsSync(join(cwd, 'seen')), await problems()], [false, []]);

  const { stdout } = await runCli(['scan', '--yes', '--json'], {
    cwd,
    env: { ...env, ASSENT_BOARD_KEY: gate.boardKey },
  });
  assert.partialDeepStrictEqual(JSON.parse(stdout), { calls: 4, denied: 4, unreadCalls: 0 });
});

test("a call that reaches Claude Code's hook in a project is judged once, and as Copilot CLI's", async (t) => {
  const workspace = await inProject(t, { 'plan.txt': 'closed-words' }, 'claude-code');
  const { cwd, gate, env } = workspace;
  put(cwd, { '.claude/settings.json': readFileSync(join(env.HOME, '.claude/settings.json'), 'utf8') });
  await gate.addRule('FileAccess', join(cwd, 'plan.txt'), 'Denied', { description: 'Keep out' });
  await gate.addRule('CommandLine', 'touch', 'AskUser');
  let seen = 0;
  async function run(name) {
    const steps = [shell(`touch ${name}`), { name: 'view', input: { path: 'plan.txt' } }, shell(`mkdir ${name}.d`)];
    const running = runAgent(t, CLIENT, workspace, steps);
    await gate.answer((await gate.waiting())[0], { result: 'Allowed' });
    const { told } = await running;
    assert.ok(existsSync(join(cwd, name)) && existsSync(join(cwd, `${name}.d`)), JSON.stringify(told));
    assert.match(told[1], /Keep out/);
    const entries = (await decisions(gate)).slice(seen);
    seen += entries.length;
    return entries.map(({ callerName, tool, result, confinement }) =>
      [callerName, tool, result, confinement?.isConfined ? 'confined' : ''].join(' ').trim(),
    );
  }

  assert.deepEqual(await run('alone'), [
    'Claude Code bash Allowed',
    'Claude Code view Denied',
    'Claude Code bash Allowed',
  ]);
  await connectClient(CLIENT, workspace, gate);
  assert.deepEqual(await run('both'), [
    'Copilot CLI bash Allowed confined',
    'Copilot CLI view Denied',
    'Copilot CLI bash Allowed confined',
  ]);

  await gate.board('POST', `/api/clients/${CLIENT}/disconnect`, {});
  assert.ok(!existsSync(join(env.HOME, '.copilot/hooks')));
  await gate.gate.close();
  await runAgent(t, CLIENT, workspace, [shell('touch stopped')]);
  assert.ok(!existsSync(join(cwd, 'stopped')));
});
