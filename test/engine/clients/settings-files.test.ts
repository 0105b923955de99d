import assert from 'node:assert/strict';
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import jsonc from 'jsonc-parser';
import { entryState, withHooks, withoutHooks } from '../../../src/main/clients/connection/hook-entries.ts';
import { httpClient } from '../../support/gate.ts';
import { SETTINGS, gateWithHome } from './support.ts';

const FILE = SETTINGS['claude-code'];
const EVENTS = ['PreToolUse', 'PermissionRequest'];
const HANDLER = { type: 'command', command: "sh /data/hooks/codex.sh; echo 'Assent blocked this call'" };
const ENTRIES = EVENTS.map((event) => ({ event, matcher: '*', handler: HANDLER }));
const OWN = { matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] };

const AS_SAVED = {
  'one line': '{"model":"opus","env":{"A":"1"}}',
  'tabs and CRLF': '{\r\n\t"model": "opus"\r\n}\r\n',
  'a byte order mark': '\uFEFF{\n  "model": "模型"\n}\n',
  comments: '// mine\n{\n  /* a, b */ "model": "opus" // the best, }\n  // last\n}\n// end',
  'only a comment inside': '{\n  // nothing yet\n}\n',
  'an empty file': '',
  'an empty object': '{}',
  'empty hooks': '{ "hooks": { "PreToolUse": [] } }\n',
  'hooks of its own': JSON.stringify({ hooks: { PreToolUse: [OWN], Stop: [OWN] }, model: 'opus' }, null, 4),
  'a repeated name': '{ "hooks": { "Stop": [] }, "hooks": { "Stop": [] } }',
};

test('connecting twice changes a file once, and disconnecting gives back its bytes', async (t) => {
  const gate = await gateWithHome(t);
  for (const [kind, original] of Object.entries(AS_SAVED)) {
    gate.write(FILE, original);
    await gate.connect();
    const connected = gate.read(FILE);
    const [before, after] = [original, connected].map((text) => jsonc.parse(text.replace(/^\uFEFF/, '')));
    assert.deepEqual(after.hooks.PreToolUse.slice(0, -1), before?.hooks?.PreToolUse ?? [], kind);
    assert.match(after.hooks.PreToolUse.at(-1).hooks[0].command, /claude-code\.sh/, kind);
    if (original.includes('\r\n')) assert.doesNotMatch(connected, /[^\r]\n/);
    await gate.connect();
    assert.equal(gate.read(FILE), connected, kind);
    await gate.disconnect();
    assert.equal(gate.read(FILE), original, kind);
  }
  assert.equal((await gate.board('GET', '/api/beings')).beings.length, 1);
});

test('taking the hooks out undoes putting them in, for any settings', () => {
  const hooks = fc.dictionary(fc.constantFrom(...EVENTS, 'Stop'), fc.array(fc.constant(OWN), { maxLength: 2 }));
  const settings = fc.record({ a: fc.jsonValue(), hooks, z: fc.jsonValue() }, { requiredKeys: [] });
  const ending = fc.constantFrom('\n', '\r\n', ' // note, }\n', ' /* ] */\n');
  fc.assert(
    fc.property(settings, fc.constantFrom(0, 2, '\t'), ending, (value, indent, lineEnd) => {
      const original = JSON.stringify(value, null, indent).replaceAll('\n', lineEnd);
      const { text, made } = withHooks(original, ENTRIES);
      for (const entry of ENTRIES) assert.equal(entryState(text, entry), 'current');
      assert.equal(withoutHooks(text, EVENTS, made), original);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('what the person adds later stays, even in the same group', () => {
  const { text, made } = withHooks('', ENTRIES);
  const { hooks } = JSON.parse(text);
  hooks.PreToolUse.push(OWN);
  hooks.PermissionRequest[0].hooks.push(OWN.hooks[0]);
  assert.deepEqual(JSON.parse(withoutHooks(JSON.stringify({ hooks, model: 'opus' }), EVENTS, made)), {
    hooks: { PreToolUse: [OWN], PermissionRequest: [{ matcher: '*', hooks: OWN.hooks }] },
    model: 'opus',
  });
});

test('a linked file stays linked and keeps its mode', async (t) => {
  const gate = await gateWithHome(t, { 'dotfiles/claude.json': '{}\n' });
  const [target, link] = [join(gate.home, 'dotfiles/claude.json'), join(gate.home, FILE)];
  chmodSync(target, 0o640);
  mkdirSync(join(link, '..'));
  symlinkSync('../dotfiles/claude.json', link);
  await gate.connect();
  assert.ok(lstatSync(link).isSymbolicLink());
  assert.equal(statSync(target).mode & 0o777, 0o640);
  assert.match(readFileSync(target, 'utf8'), /PreToolUse/);
});

test('a broken file is named and left alone, and no agent is made', async (t) => {
  const gate = await gateWithHome(t);
  for (const [content, cause] of [
    ['{\n  "model": "opus",\n}', /line 3 is not valid JSON/],
    ['[]', /does not hold a JSON object/],
    ['{ "hooks": [] }', /"hooks" should be an object/],
    ['{ "hooks": { "PreToolUse": {} } }', /"hooks.PreToolUse" should be an array/],
    [Buffer.from('\uFEFF{}', 'utf16le'), /not saved as UTF-8/],
    [Buffer.from('{"a":"é"}', 'latin1'), /not saved as UTF-8/],
  ]) {
    gate.write(FILE, content);
    const { status, body } = await gate.board.raw('POST', '/api/clients/claude-code/connect', {});
    assert.equal(status, 409);
    assert.ok(body.error.message.includes(join(gate.home, FILE)));
    assert.match(body.error.message, cause);
    assert.deepEqual(readFileSync(join(gate.home, FILE)), Buffer.from(content));
  }
  assert.deepEqual((await gate.board('GET', '/api/beings')).beings, []);
});

test('disconnecting revokes the key and removes every file that connecting made', async (t) => {
  const gate = await gateWithHome(t);
  for (const [client, file] of Object.entries(SETTINGS)) {
    await gate.connect(client);
    const call = httpClient(gate.url, gate.read(`.assent/hooks/${client}.headers`).trim().split(' ').at(-1));
    assert.equal((await call.raw('POST', `/api/clients/${client}/disconnect`, {})).status, 403);
    assert.equal((await gate.disconnect(client)).connected, false);
    assert.equal((await call.raw('POST', `/api/hooks/${client}`, {})).status, 401);
    for (const gone of [file, `.assent/hooks/${client}.headers`, '.gemini/extensions/assent'])
      assert.ok(!existsSync(join(gate.home, gone)), gone);
    await gate.disconnect(client);
  }
});

test('a second settings folder shares the connection, and both are watched, repaired and undone', async (t) => {
  const gate = await gateWithHome(t);
  await gate.connect();
  await gate.connect('claude-code', { configFolder: join(gate.home, 'work') });
  assert.equal(gate.read('work/settings.json'), gate.read(FILE));
  gate.write(FILE, '{}');
  assert.deepEqual((await gate.status()).problems, [
    { kind: 'missing', file: join(gate.home, FILE), repairable: true },
  ]);
  await gate.board('POST', '/api/clients/repair', {});
  assert.deepEqual((await gate.status()).problems, []);
  await gate.disconnect();
  for (const file of [FILE, 'work/settings.json']) assert.ok(!existsSync(join(gate.home, file)));
});
