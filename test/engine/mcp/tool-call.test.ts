import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { toolCallRequest } from '../../../src/main/mcp/tool-call.ts';
import { SHOP, scratchFolder, startGate } from '../../support/gate.ts';

const named = (args, rest = {}) => [
  ...new Set(
    toolCallRequest({ server: 'fs', tool: 'do', arguments: args, cwd: SHOP, folders: ['/srv'], ...rest })
      .attempts.slice(1)
      .map(({ resource }) => resource),
  ),
];

for (const [args, expected] of [
  [{ path: '/etc/hosts' }, ['/etc/hosts']],
  [{ paths: ['/a', '~/b'] }, ['/a', '~/b']],
  [{ source: '/a', destination: '/b' }, ['/a', '/b']],
  [{ jobs: [{ options: { outputDir: 'out' } }] }, [`${SHOP}/out`, '/srv/out']],
  [{ pAtH: 'x' }, [`${SHOP}/x`, '/srv/x']],
  [{ anything: '/etc/hosts' }, ['/etc/hosts']],
  [{ edits: { '/etc/hosts': 'new text' } }, ['/etc/hosts']],
  [{ path: '/a/line\nbreak' }, ['/a/line\nbreak']],
  [{ uri: 'file:///etc/pass%77d' }, ['/etc/passwd']],
  [{ target: 'https://example.com/x' }, ['https://example.com/x']],
  [{ url: 'https:example.com' }, ['https://example.com/']],
  [{ baseURL: 'example.com/x' }, ['example.com/x']],
  [{ content: '/etc/hosts', newText: '// note', xpath: '//div', query: 'shoes', profile: 'dev', n: 1, none: null }, []],
  [{ anything: ' "/etc/hosts" ' }, ['/etc/hosts']],
  [{ anything: '$HOME/.ssh' }, ['~/.ssh']],
  [{ options: '{"path":"/etc/hosts"}' }, ['/etc/hosts']],
  [{ paths: '/a,/b' }, ['/a,/b', '/a', '/b']],
  [{ path: '/srv/den*/a' }, ['/srv/den*/a', '/srv/']],
  [{ path: { value: 'x' } }, [`${SHOP}/x`, '/srv/x']],
  [{ database: 'sqlite:////srv/a.db' }, ['/srv/a.db']],
  [{ directory: '/a/b', filename: '../c' }, ['/a/b', `${SHOP}/../c`, '/srv/../c', '/a/b/../c']],
  [{ source: 'const a = 1;\nconst b = 2;' }, []],
]) {
  test(`the arguments ${JSON.stringify(args)} name ${JSON.stringify(expected)}`, () => {
    assert.deepEqual(named(args), expected);
  });
}

test('a relative path that only the server can place needs a permission of its own', () => {
  assert.deepEqual(named({ path: 'x' }, { folders: [] }), ['mcp-relative-paths:fs', `${SHOP}/x`]);
  assert.deepEqual(named({ path: 'x' }, { folders: [], cwd: undefined }), ['mcp-relative-paths:fs']);
});

test('arguments past a limit are refused', () => {
  const deep = JSON.parse(`${'{"a":'.repeat(100)}1${'}'.repeat(100)}`);
  assert.throws(() => named(deep), /deeper than the limit/);
  assert.throws(() => named({ paths: Array.from({ length: 3000 }, (_, n) => `/${n}`) }), /more than the limit/);
  for (const path of ['/denied', 'denied'])
    assert.throws(() => named({ path: path + '/.'.repeat(5000) }), /longer than/);
  assert.throws(() => named({ path: '/a\0b' }), /NUL/);
});

test('the gate judges what the arguments name, whatever access a rule is about', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ isCurator: false });
  const { token } = await agent.call('POST', '/api/gateway-tokens', {});
  const root = scratchFolder({ 'open/a.txt': '', 'outer/unread/a.txt': '', 'kept/unwritten/a.txt': '' });
  symlinkSync(join(root, 'outer/unread'), join(root, 'link'));
  const denies = [
    await gate.addRule('FileAccess', join(root, 'outer/unread'), 'Denied', { access: 'read' }),
    await gate.addRule('FileAccess', join(root, 'kept/unwritten'), 'Denied', { access: 'write' }),
    await gate.addRule('NetworkAccess', 'example.com', 'Denied', { access: 'read' }),
  ].map(({ id }) => id);
  await gate.addRule('Function', 'mcp:fs', 'Allowed');
  const decide = (args, tool = 'do') =>
    agent.call(
      'POST',
      '/api/gateway/calls',
      { server: 'fs', tool, arguments: args, cwd: join(root, 'open'), folders: [root] },
      { headers: { authorization: `Bearer ${token}` } },
    );

  assert.equal((await decide({ path: join(root, 'open/a.txt') })).result, 'Allowed');
  for (const [args, rule] of [
    [{ path: join(root, 'outer/unread/a.txt') }, 0],
    [{ path: 'outer/unread/a.txt' }, 0],
    [{ path: join(root, 'link/a.txt') }, 0],
    [{ path: 'link/../unread/a.txt' }, 0],
    [{ path: 'link/../kept/unwritten/a.txt' }, 1],
    [{ path: join(root, 'outer') }, 0],
    [{ source: join(root, 'kept') }, 1],
    [{ path: join(root, 'kept/unwritten/a.txt') }, 1],
    [{ request: { url: 'https://www.example.com/' } }, 2],
  ]) {
    const { result, ruleId } = await decide(args);
    assert.deepEqual([result, ruleId], ['Denied', denies[rule]], JSON.stringify(args));
  }

  const read = (tool, path) =>
    agent.call('POST', '/api/gateway/calls', {
      server: 'fs',
      tool,
      onlyReads: true,
      cwd: root,
      arguments: { uri: `file://${join(root, path)}` },
    });
  assert.equal((await read('resources/read', 'outer/unread/a.txt')).ruleId, denies[0]);
  assert.equal((await read('resources/read', 'kept/unwritten/a.txt')).result, 'Allowed');
  assert.equal((await read('completion/complete', 'outer/unread/a')).result, 'Denied');

  await gate.board('PUT', '/api/beings/tool-permissions', {
    beingId: agent.id,
    permissions: { 'mcp:fs:erase': 'denied' },
  });
  assert.equal((await decide({}, 'erase')).reason, 'tool_permission');
  assert.equal((await decide({}, 'do')).result, 'Allowed');
});
