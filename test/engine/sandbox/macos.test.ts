// The mapping to a macOS profile, read by a small model of Seatbelt. None of this runs Seatbelt itself.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { EMPTY_FOLDER, Layout } from '../../../src/main/sandbox/layout.ts';
import { hostNetwork } from '../../../src/main/sandbox/macos/host-network.ts';
import { macosLauncher } from '../../../src/main/sandbox/macos/launcher.ts';
import { seatbeltProfile } from '../../../src/main/sandbox/macos/seatbelt.ts';
import { english, translate } from '../../../src/shared/messages/index.ts';
import { testSeatbelt } from '../../../src/main/sandbox/macos/self-test.ts';
import { SandboxNetwork } from '../../../src/main/sandbox/network/sandbox-network.ts';
import { isWithin } from '../../../src/shared/paths.ts';
import { scratchFolder } from '../../support/gate.ts';
import { hostServer, standInJudge } from './network/support.ts';

function parseRules(profile) {
  const stack = [[]];
  for (const [token] of profile.matchAll(/^;.*|#?"(?:\\.|[^"\\])*"|[()]|[^\s()]+/gm)) {
    if (token === '(') stack.push([]);
    else if (token === ')') stack.at(-2).push(stack.pop());
    else if (token[0] !== ';') stack.at(-1).push(token[0] === '"' ? JSON.parse(token) : token);
  }
  assert.equal(stack.length, 1);
  return stack[0];
}

function matches([kind, ...rest], target) {
  const tests = {
    literal: () => target === rest[0],
    subpath: () => isWithin(target, rest[0]),
    regex: () => new RegExp(rest[0]).test(target),
    remote: () =>
      rest[0] === 'ip' ? [target, target.replace(/\d+$/, '*')].includes(rest[1]) : matches(rest[1], target),
    'require-all': () => rest.every((each) => matches(each, target)),
    'require-not': () => !matches(rest[0], target),
  };
  return tests[kind]?.() ?? false;
}

/** The last rule that names the operation and matches the target decides. */
function allows(profile, operation, target) {
  const rule = parseRules(profile).findLast(([, ...rest]) => {
    const filters = rest.filter((each) => Array.isArray(each) && each[0] !== 'with');
    const isNamed = (name) => name === 'default' || name === operation || name === operation.replace(/-\w+$/, '*');
    return rest.some(isNamed) && (filters.length === 0 || filters.some((filter) => matches(filter, target)));
  });
  return rule[0] === 'allow';
}

const accessIn = (profile, path) =>
  ['file-write-data', 'file-write-create'].some((operation) => allows(profile, operation, path))
    ? 'write'
    : allows(profile, 'file-read-data', path)
      ? 'read'
      : 'none';

function profileOf(root, { opened = [], network } = {}) {
  const layout = new Layout(opened);
  const entries = [
    ['/System', 'read'],
    ['/Users/dev', 'none'],
    ['/Users/dev/.nvm', 'read'],
    ['/Users/dev/.npm', 'write', '/Users/dev/.assent/caches/npm'],
    ['/private/tmp', 'write'],
    ['/private/var/tmp', 'write', EMPTY_FOLDER],
    [root, 'write'],
    [`${root}/.env`, 'none'],
    [`${root}/vendor`, 'read'],
  ];
  for (const [path, access, source] of entries) layout.set({ path, access, source, isFolder: true });
  return seatbeltProfile({ layout, roots: [root], network });
}

for (const root of ['/Users/dev/shop', `/Users/dev/it's "a" [shop]* $(x)`]) {
  test(`files in and around ${root}`, () => {
    const profile = profileOf(root);
    const expected = {
      write: `src/a.ts .git/index .git/objects/ab node_modules/.bin/tsc node_modules/a/.vscode/settings.json .venv/bin/pip
        /private/tmp/x /Users/dev/.assent/caches/npm/x /dev/null`,
      read: `vendor/a.go .git/hooks/pre-commit .git/config .claude/settings.local.json .CLAUDE/Settings.json .mcp.json
        .github/workflows/ci.yml /System/x /Users/dev/.nvm/node`,
      none: '.env /Users/dev/.ssh/id_rsa /Users/dev/.npm/x /Users/dev/.assent/assent.db /Users/other/x /private/var/tmp/x',
    };
    for (const [access, paths] of Object.entries(expected))
      for (const path of paths.split(/\s+/))
        assert.equal(accessIn(profile, path[0] === '/' ? path : `${root}/${path}`), access, path);
    assert.equal(allows(profile, 'file-write-unlink', `${root}/.env`), false);
    assert.equal(allows(profile, 'file-write-create', `${root}/.claude`), false);
  });
}

test('an allowed write opens its own pattern and no other', () => {
  const workflow = '/Users/dev/shop/.github/workflows/ci.yml';
  const profile = profileOf('/Users/dev/shop', { opened: [{ path: workflow, access: 'write' }] });
  assert.equal(accessIn(profile, workflow), 'write');
  assert.equal(accessIn(profile, '/Users/dev/shop/.github/hooks/x'), 'read');
});

test("loopback follows the chain, without Assent's port and the control ports", async (t) => {
  const network = new SandboxNetwork({ environment: {}, createNetwork: hostNetwork });
  t.after(() => network.close());
  async function reachable(verdictOf) {
    const { proxyPorts, loopbackAccess } = await network.open({ key: 'session', judge: standInJudge(verdictOf) });
    const profile = profileOf('/Users/dev/shop', {
      network: { proxyPorts: Object.values(proxyPorts), loopback: await loopbackAccess() },
    });
    assert.ok(allows(profile, 'network-outbound', `localhost:${proxyPorts.http}`));
    assert.ok(!allows(profile, 'network-outbound', 'example.com:443'));
    assert.ok(allows(profile, 'network-outbound', '/Users/dev/shop/dev.sock'));
    assert.ok(!allows(profile, 'network-outbound', '/private/tmp/com.apple.launchd.x/Listeners'));
    return [3000, 5432, 8417, 9229].filter((port) => allows(profile, 'network-outbound', `localhost:${port}`));
  }
  assert.deepEqual(await reachable(({ port }) => (port === 8417 ? 'Denied' : 'Allowed')), [3000, 5432]);
  assert.deepEqual(await reachable(({ port }) => (port === 5432 ? 'Allowed' : 'AskUser')), [5432]);
  assert.ok(!allows(profileOf('/Users/dev/shop'), 'network-outbound', 'localhost:3000'));
});

test("the proxies serve a command from the host's loopback", async (t) => {
  const network = new SandboxNetwork({
    environment: {},
    createNetwork: hostNetwork,
    resolve: async () => ['127.0.0.1'],
  });
  t.after(() => network.close());
  const { env } = await network.open({ key: 'session', judge: standInJudge(() => 'Allowed') });
  const { port } = await hostServer(t, 'api');
  const options = { env: { PATH: process.env.PATH, ...env } };
  assert.equal((await promisify(execFile)('curl', ['-sSp', `api.test:${port}`], options)).stdout, 'api');
});

test('a settings file with a token stays closed, and variables lead to its copy and to the caches', async () => {
  const folder = scratchFolder({ 'home/.gitconfig': '[user]', git: '[user]', 'home/.npmrc': '_authToken=x', npm: '' });
  const layout = new Layout();
  layout.set({ path: `${folder}/home/.gitconfig`, access: 'read', isFolder: false, source: `${folder}/git` });
  layout.set({ path: `${folder}/home/.npmrc`, access: 'read', isFolder: false, source: `${folder}/npm` });
  layout.set({ path: `${folder}/home/.npm`, access: 'write', isFolder: true, source: `${folder}/cache` });
  const { argv } = await macosLauncher(folder).launch(layout, ['true'], { cwd: folder });
  const [, , profile, ...command] = argv;
  assert.deepEqual(command, [
    '/usr/bin/env',
    `npm_config_cache=${folder}/cache`,
    `npm_config_userconfig=${folder}/npm`,
    'true',
  ]);
  assert.deepEqual(
    ['home/.gitconfig', 'home/.npmrc', 'npm'].map((name) => accessIn(profile, `${folder}/${name}`)),
    ['read', 'none', 'read'],
  );
});

test('the self-test fails where the program is missing or confines nothing', async () => {
  const folder = scratchFolder({ 'confines-nothing': '#!/bin/sh\nshift 2; exec "$@"\n' });
  chmodSync(`${folder}/confines-nothing`, 0o755);
  assert.equal((await testSeatbelt(folder, `${folder}/missing`)).holds, false);
  const { holds, cause } = await testSeatbelt(folder, `${folder}/confines-nothing`);
  assert.equal(holds, false);
  assert.match(
    english(cause.values.detail),
    /^a protected file was written; .*a closed port answered.*can be signalled$/,
  );
  assert.doesNotMatch(english(cause.values.detail), /did not answer/);
  assert.doesNotMatch(translate(cause, 'zh-CN'), /[a-z]{5}|[a-z] [a-z]/i);
  assert.deepEqual(readdirSync(folder), ['confines-nothing']);
});
