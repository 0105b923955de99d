import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli } from '../../support/cli.ts';
import { gateWithHome, SETTINGS } from './support.ts';

const FILE = SETTINGS['claude-code'];
const IDLE = { tool_name: 'TodoWrite' };
const kindsOf = ({ problems }) => problems.map(({ kind }) => kind);
const prefixIn = (text) => JSON.parse(text).env?.CLAUDE_CODE_SHELL_PREFIX;

/** The entries as version 0.1 wrote them. */
const asReleased = (text, home) =>
  text
    .replaceAll(/test \\"\$0\\" != \S+ && ([^;]*); [^;]*/g, '$1')
    .replaceAll('~/', `${home}/`)
    .replaceAll(/ --wait \d+/g, '')
    .replaceAll(/,\s*"statusMessage": "[^"]*"/g, '')
    .replaceAll('604800', '600');

test('one command removes every hook, the prefix and the login entry, with the gate stopped', async (t) => {
  const own = '{ "model": "opus" }\n';
  const gate = await gateWithHome(t, { [FILE]: own, '.config/autostart/assent.desktop': '[Desktop Entry]\n' });
  for (const client of Object.keys(SETTINGS)) await gate.connect(client, { startAtLogin: true });
  assert.ok(prefixIn(gate.read(FILE)));
  await gate.gate.close();
  const { code, stderr } = await runCli(['disconnect', '--all'], { env: gate.env });
  assert.equal(code, 0, stderr);
  assert.equal(gate.read(FILE), own);
  for (const gone of [
    SETTINGS.codex,
    SETTINGS['gemini-cli'],
    '.gemini/extensions/assent',
    '.config/autostart/assent.desktop',
  ])
    assert.ok(!existsSync(join(gate.home, gone)), gone);
  assert.deepEqual(readdirSync(join(gate.folder, 'hooks')), []);
});

test('disconnecting removes the folders that connecting made, unless they now hold other files', async (t) => {
  const gate = await gateWithHome(t, {});
  const leftIn = (folder) => readdirSync(join(gate.home, folder), { recursive: true }).sort();
  for (const [client, folder] of Object.entries({
    codex: '.codex',
    'gemini-cli': '.gemini',
    'copilot-cli': '.copilot',
    opencode: '.config/opencode',
  })) {
    await gate.connect(client);
    await gate.connect(client);
    await gate.disconnect(client);
    assert.deepEqual(leftIn(folder), [], client);
  }

  await gate.connect('codex');
  assert.ok(leftIn('.codex').includes('rules/assent.rules'));
  gate.write('.codex/rules/default.rules', '');
  await gate.disconnect('codex');
  assert.deepEqual(leftIn('.codex'), ['rules', 'rules/default.rules']);

  rmSync(join(gate.home, '.codex/rules/default.rules'));
  await gate.connect('codex');
  await gate.disconnect('codex');
  assert.deepEqual(leftIn('.codex'), ['rules'], 'a folder that was there before stays');
});

test('for a read-only file the entry is printed and nothing is left, and once pasted it connects', async (t) => {
  const gate = await gateWithHome(t, { [FILE]: '{}' });
  const setMode = (mode) => chmodSync(join(gate.home, FILE), mode);
  setMode(0o444);
  const { status, body } = await gate.board.raw('POST', '/api/clients/claude-code/connect', {});
  assert.equal(status, 409);
  assert.match(body.error.message, /is read-only/);
  assert.equal(gate.read(FILE), '{}');
  assert.deepEqual((await gate.board('GET', '/api/beings')).beings, []);
  for (const name of ['hooks', 'sandbox']) assert.ok(!existsSync(join(gate.folder, name)), name);

  setMode(0o644);
  gate.write(FILE, body.error.message.slice(body.error.message.indexOf('\n{')));
  setMode(0o444);
  assert.deepEqual(kindsOf(await gate.connect()), []);

  await gate.connect('gemini-cli');
  await assert.rejects(gate.board('POST', '/api/clients/disconnect', {}), /read-only, so this client stays connected/);
  assert.equal((await gate.startHook(IDLE)).stdout, '{}\n');
  assert.equal((await gate.status('gemini-cli')).connected, false);
});

test('two homes write the same settings, and a home without Assent is blocked', async (t) => {
  const [first, second] = [await gateWithHome(t), await gateWithHome(t)];
  for (const [client, file] of Object.entries(SETTINGS)) {
    await first.connect(client, { synced: true });
    second.write(file, first.read(file));
    const blocked = await second.startHook(IDLE, { client });
    assert.deepEqual([blocked.code, /not installed in this home/.test(blocked.stderr)], [2, true]);
    await second.connect(client, { synced: true });
    assert.equal(second.read(file), first.read(file));
  }
  for (const gate of [first, second]) {
    await gate.gate.clients.refreshHooks();
    assert.equal((await gate.startHook(IDLE)).stdout, '{}\n');
    assert.deepEqual(kindsOf(await gate.status()), []);
    assert.deepEqual(
      [prefixIn(gate.read(FILE)), prefixIn(gate.read('.claude.json'))],
      [undefined, join(gate.folder, 'sandbox/confine')],
    );
    await gate.disconnect();
    assert.ok(!existsSync(join(gate.home, '.claude.json')));
  }
});

test("a prefix that is synced to another home moves to each machine's own file", async (t) => {
  const [first, second] = [await gateWithHome(t), await gateWithHome(t)];
  for (const gate of [first, second]) await gate.connect();
  assert.ok(!existsSync(join(first.home, '.claude.json')));
  second.write(FILE, first.read(FILE));
  assert.deepEqual(kindsOf(await second.status()), ['other_home', 'out_of_date']);
  await second.gate.clients.refreshHooks();
  first.write(FILE, second.read(FILE));
  await first.gate.clients.refreshHooks();
  for (const gate of [first, second]) {
    assert.equal(prefixIn(gate.read(FILE)), undefined);
    assert.equal(prefixIn(gate.read('.claude.json')), join(gate.folder, 'sandbox/confine'));
    assert.deepEqual(kindsOf(await gate.status()), []);
  }
});

test("a start upgrades released entries, but not Codex's, whose trust would end", async (t) => {
  const gate = await gateWithHome(t);
  for (const [client, file] of Object.entries(SETTINGS)) {
    await gate.connect(client);
    const current = gate.read(file);
    gate.write(file, asReleased(current, gate.home));
    await gate.gate.clients.refreshHooks();
    if (client !== 'codex') assert.equal(gate.read(file), current);
    else {
      assert.equal(JSON.parse(gate.read(file)).hooks.PreToolUse[0].hooks[0].timeout, 600);
      assert.equal((await gate.startHook({ tool_name: 'update_plan' }, { client })).stdout, '{}\n');
    }
  }
});
