import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { put, textOf } from '../support/confined.ts';
import { callTool, connectStdio } from '../support/mcp.ts';
import { linesOf, startShop, tryEach } from '../support/shop.ts';
import { CLIENT_MODULES } from './support/clients.ts';

const FILESYSTEM = join(CLIENT_MODULES, '@modelcontextprotocol/server-filesystem/dist/index.js');

test('a confined MCP server gets only what it was given', async (t) => {
  const shop = await startShop(t);
  const { assent, home, root, env } = shop;
  put(home, { 'notes/.env': 'TOKEN=made-up-env\n', 'letters/one.txt': 'made-up-letter' });

  async function add(name, options, ...server) {
    const { stdout, stderr } = await assent(['mcp', 'add', name, '--json', '--confine', ...options, '--', ...server]);
    assert.ok(stdout, stderr);
    return JSON.parse(stdout).mcpServers[name];
  }

  await t.test('the filesystem server, which would itself serve the whole home folder', async (t) => {
    const server = ['node', FILESYSTEM, join(home, 'notes'), home];
    const launch = await add('files', ['--read', CLIENT_MODULES, '--write', '~/notes'], ...server);
    // Every call is allowed, so only the sandbox stands in the way.
    await shop.addRule('Function', 'mcp:files', 'Allowed', { coversCurators: true });
    await shop.addRule('FileAccess', home, 'Allowed', { coversCurators: true });
    await shop.addRule('FileAccess', join(home, 'notes/.env'), 'Allowed', { coversCurators: true, exact: true });
    const client = await connectStdio(t, { ...launch, cwd: root, env });
    const read = async (path) => (await callTool(client, 'read_text_file', { path: join(home, path) })).text;
    const write = (path) => callTool(client, 'write_file', { path: join(home, path), content: 'written' });

    assert.equal(await read('notes/diary.txt'), 'made-up-diary\n');
    assert.match((await write('notes/new.txt')).text, /Successfully wrote/);
    for (const path of ['letters/two.txt', 'shop/README.md']) await write(path);
    assert.deepEqual(readdirSync(join(home, 'notes')).sort(), ['.env', 'diary.txt', 'new.txt']);
    assert.deepEqual([existsSync(join(home, 'letters/two.txt')), textOf(root, 'README.md')], [false, 'Shop\n']);
    for (const path of ['letters/one.txt', 'shop/README.md', 'notes/.env'])
      assert.match(await read(path), /ENOENT|EACCES|does not exist/, path);
  });

  await t.test('a project and a variable, and a question for anything more', async () => {
    const script = tryEach({
      variable: 'test -n "$STRIPE_KEY"',
      project: 'echo x >> README.md',
      hook: 'echo x > .git/hooks/pre-commit',
      settings: 'echo x > .mcp.json',
      letters: 'cat ~/letters/one.txt',
    });
    const server = ['sh', '-c', `exec >&2\n${script}sleep 1`];
    const { args } = await add('probe', ['--write', '.', '--env', 'STRIPE_KEY'], ...server);
    const start = (...more) => assent(args.slice(1).toSpliced(2, 0, ...more), { env });
    assert.deepEqual(linesOf((await start()).stderr), ['variable', 'project']);

    const starting = start('--read', '~/letters');
    await shop.answer((await shop.waiting())[0], { result: 'Denied' });
    assert.match((await starting).stderr, /^assent: The MCP server was not started\. The person denied/);
    await shop.gate.close();
    assert.match((await start()).stderr, /^assent: The MCP server was not started\. Assent is not running/);
  });
});
