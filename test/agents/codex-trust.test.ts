import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'smol-toml';
import { runCli } from '../support/cli.ts';
import { startGate } from '../support/gate.ts';
import { agentWorkspace } from './support/clients.ts';

test("the real Codex trusts Assent's hook only with consent, and no other hook with it", async (t) => {
  const { env } = agentWorkspace();
  const [config, hooks] = ['config.toml', 'hooks.json'].map((name) => join(env.HOME, '.codex', name));
  appendFileSync(config, '\n# Mine\n[tui]\nanimations = false # calm\n');
  writeFileSync(hooks, '{"hooks":{"PreToolUse":[{"matcher":"*","hooks":[{"type":"command","command":"true"}]}]}}');
  const texts = () => [config, hooks].map((file) => readFileSync(file, 'utf8'));
  const original = texts();

  const gate = await startGate(t, { folder: env.ASSENT_HOME, home: env.HOME });
  const assent = (...args) => runCli(args, { env: { ...env, ASSENT_BOARD_KEY: gate.boardKey } });
  const trusted = () => Object.keys(parse(texts()[0]).hooks?.state ?? {}).map((key) => key.replace(`${hooks}:`, ''));

  const withoutConsent = await assent('connect', 'codex');
  assert.equal(withoutConsent.code, 2);
  assert.match(withoutConsent.stdout, /not trusted/);
  assert.deepEqual(trusted(), []);

  assert.equal((await assent('doctor', '--repair', '--yes')).code, 0);
  assert.deepEqual(trusted().sort(), [
    'permission_request:0:0',
    'post_tool_use:0:0',
    'pre_tool_use:1:0',
    'session_end:0:0',
    'stop:0:0',
    'user_prompt_submit:0:0',
  ]);

  writeFileSync(config, texts()[0].replace(/sha256:\w+/, 'sha256:0'));
  assert.match((await assent('doctor')).stdout, /fail +Codex: The hook is not trusted/);

  assert.equal((await assent('disconnect', 'codex')).code, 0);
  assert.deepEqual(texts(), original);
});

test("a repair never replaces an earlier version's trusted hook with one that Codex would skip", async (t) => {
  const { env, cwd } = agentWorkspace();
  const gate = await startGate(t, { folder: env.ASSENT_HOME, home: env.HOME });
  const assent = (...args) => runCli(args, { env: { ...env, ASSENT_BOARD_KEY: gate.boardKey } });
  await gate.addProject({ root: cwd });
  const explain = async () => (await assent('explain', '--cwd', cwd, 'sh test.sh')).stdout;
  await assent('connect', 'codex');
  assert.match(await explain(), /^Not confined/m);
  assert.equal((await assent('connect', 'codex', '--yes')).code, 0);
  assert.match(await explain(), /^Confined/m);

  const [hooks, record] = [join(env.HOME, '.codex/hooks.json'), join(env.ASSENT_HOME, 'hooks/codex.json')];
  const earlier = readFileSync(hooks, 'utf8').replaceAll(/ --wait \d+/g, '');
  writeFileSync(hooks, earlier);
  writeFileSync(record, JSON.stringify({ ...JSON.parse(readFileSync(record, 'utf8')), trustedFor: undefined }));
  const assertKept = ({ stdout, stderr }) => {
    assert.match(stdout + stderr, /the earlier one was kept/);
    assert.doesNotMatch(stdout, /not trusted/);
    assert.equal(readFileSync(hooks, 'utf8'), earlier);
  };
  assertKept(await assent('doctor', '--repair'));
  assertKept(await assent('connect', 'codex'));

  const input = { trustHook: true, program: '/bin/false' };
  await assert.rejects(gate.board('POST', '/api/clients/codex/connect', input), /the earlier one was kept/);
  assertKept(await assent('doctor', '--repair'));

  assert.equal((await assent('connect', 'codex', '--yes')).code, 0);
  assert.notEqual(readFileSync(hooks, 'utf8'), earlier);
});
