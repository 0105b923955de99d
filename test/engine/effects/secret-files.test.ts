import { test } from 'node:test';
import { file, scratchFolder, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const servers = (server) => JSON.stringify({ mcpServers: { github: server } }, null, 2);
const remote = (url) => `[core]\n\tbare = false\n[remote "origin"]\n\turl = ${url}\n[credential]\n\thelper = store\n`;

async function inProject(t, files) {
  const cwd = scratchFolder({ '.git/HEAD': '', ...files });
  const gate = await startGate(t);
  await gate.addProject({ root: cwd });
  const agent = await gate.addAgent();
  return (result, requests) => assertAll(agent, result, requests, { cwd });
}

const readsOf = (files) => Object.keys(files).flatMap((path) => [`cat ${path}`, file(path, 'read')]);

test('a settings file that holds a token is a secret to read', async (t) => {
  const files = {
    'a/.mcp.json': servers({ env: { GITHUB_TOKEN: TOKEN } }),
    'b/.mcp.json': servers({ args: ['--api-key', 'k39dm20dk3'] }),
    'c/.cursor/mcp.json': servers({ headers: { Authorization: 'Bearer 8f3kd02mx9' } }),
    'd/.git/config': remote('https://me:hunter22@example.com/a.git'),
    'e/.npmrc': '//registry.example.com/:_authToken= 0f3c-77ab\n',
    'f/.yarnrc.yml': 'npmAuthIdent: "me:hunter22"\n',
    'g/.npmrc': Buffer.from('\uFEFF_auth=bWU6aHVudGVy\r\n', 'utf16le'),
    'h/.mcp.json': ' '.repeat(1_100_000) + servers({}),
    'i/.claude/settings.local.json': JSON.stringify({ env: { ANTHROPIC_API_KEY: 'k39dm20dk3' } }),
  };
  const expect = await inProject(t, files);
  await expect('AskUser', [...readsOf(files), 'grep -r x a', 'grep -r x d', 'cat a/.m*']);
  await expect('Allowed', ['rg x a', 'ls -la a', 'grep -r --exclude-dir=.git x d']);
});

test('the same file without one is no question', async (t) => {
  const files = {
    'a/.mcp.json': servers({ env: { GITHUB_TOKEN: '${GITHUB_TOKEN:-}' }, args: ['--token', '${input:token}'] }),
    '.git/config': remote('git@example.com:me/a.git'),
    '.npmrc': 'save-exact=true\nalways-auth=true\n//registry.example.com/:_authToken=${NPM_TOKEN}\n',
    'b/.npmrc': '',
    '.yarnrc.yml': 'nodeLinker: node-modules\n',
    '.claude/settings.json': JSON.stringify({
      permissions: { allow: ['Bash(gh auth:*)'] },
      apiKeyHelper: 'pass show a',
    }),
  };
  const expect = await inProject(t, files);
  await expect('Allowed', [...readsOf(files), 'grep -r x .']);
  await expect('AskUser', ['cat missing/.npmrc', 'echo registry=x >> .npmrc']);
});
