import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderGrants } from '../../../src/main/chain/packs/index.ts';
import { file, HOME, network, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

const hosts = (text, access) =>
  text
    .trim()
    .split(/\s+/)
    .map((url) => network(url, access));

test('the network packs', async (t) => {
  const agent = await (await startGate(t)).addAgent();
  await assertAll(
    agent,
    'Allowed',
    hosts(
      '127.0.0.1:3000 app.localhost 192.168.1.2 chatgpt.com platform.openai.com chat.deepseek.com wttr.in/x www.korea.go.kr data.gov.uk',
    ),
  );
  await assertAll(agent, 'Allowed', hosts('localhost:3000/api', 'write'));
  await assertAll(agent, 'AskUser', hosts('10.0.0.5 github.com/x', 'write'));
  await assertAll(
    agent,
    'AskUser',
    hosts(`
    169.254.169.254 [fe80::1] 172.20.0.1 http://0x7f000001 http://127.1 http://010.0.0.1 http://0.0.0.0:3000 localhost:9229 10.0.0.5:2375
    x.github.io x.vercel.app github.com.example.net notgithub.com script.google.com/macros/s/x www.google.com/url?q=x github.com:8443
    https://user:pw@github.com https://github.com/?access_token=abcdef https://github.com/%67hp_abcdefghijklmnopqrstuvwx gopher://localhost.example
    openai-cookbook-notes.example awesome-chatgpt-prompts.example openai.readthedocs.example openai.github.io about:blank http://[bad claude.example openair.example
  `),
  );
  await assertAll(
    agent,
    'Denied',
    hosts(
      'openai.com.example.net 0penai-login.example chat-gpt.example free-deepseek.example api.fraud-gpt.example claude-pro.example buy-chatgpt-access.example x.onion',
    ),
  );
});

test("a project's level decides what is allowed in it", async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  for (const level of ['read', 'edit', 'run']) await gate.addProject({ root: `/work/${level}`, level });
  const at = (level, result, requests) => assertAll(agent, result, requests, { cwd: `/work/${level}` });
  await at('read', 'Allowed', ['git status', file('a', 'read')]);
  await at('read', 'AskUser', ['touch a', 'sed -i s/a/b/ a', 'npm test']);
  await at('edit', 'Allowed', ['touch a']);
  await at('edit', 'AskUser', ['npm test']);
  await at('run', 'Allowed', ['npm test', 'go vet ./... && make lint', 'uv run pytest -q']);
  await at('run', 'AskUser', [
    'npm run deploy',
    'npm install x',
    'npx gcc',
    'uvx pytest',
    'npm --tag test publish',
    'cd ../edit && npm test',
    'go build -o ~/bin/x',
    'go test -exec ./x',
  ]);
  await at('none', 'AskUser', ['git status', 'ls', file('a', 'read')]);
});

test('a root or a home folder cannot be a project', async (t) => {
  const gate = await startGate(t);
  for (const root of ['/', '~', '/home', '/home/other', 'C:\\', 'C:\\Users\\dev', 'shop']) {
    assert.equal((await gate.board.raw('POST', '/api/projects', { name: 'x', root })).status, 400, root);
  }
});

test('a pack can be read, extended and switched off', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const { packs } = await gate.board('GET', '/api/policy/catalog');
  assert.ok(packs.find(({ id }) => id === 'read-only-commands').entries.includes('git status'));

  await gate.board('PUT', '/api/policy', {
    extras: { 'known-hosts': ['example.com'], 'blocked-hosts': ['reddit.com'] },
  });
  await assertAll(agent, 'Allowed', hosts('docs.example.com'));
  await assertAll(agent, 'AskUser', hosts('docs.example.com', 'write'));
  await assertAll(agent, 'Denied', hosts('www.reddit.com'));
  await gate.board('PUT', '/api/policy', { packs: ['blocked-hosts'] });
  await assertAll(agent, 'AskUser', hosts('docs.example.com github.com'));
  assert.equal((await gate.board.raw('PUT', '/api/policy', { packs: ['made-up'] })).status, 400);
});

test('settings and data under an install prefix are not toolchain files', async (t) => {
  const agent = await (await startGate(t)).addAgent();
  const reads = (paths) => paths.split(/\s+/).map((path) => file(path, 'read'));
  await assertAll(
    agent,
    'Allowed',
    reads(
      '/usr/include/stdio.h /opt/homebrew/Cellar/go/1.22/README /usr/local/go/src/fmt/print.go ~/go/pkg/mod/x/a.go',
    ),
  );
  await assertAll(agent, 'AskUser', [
    ...reads(`/opt/homebrew/etc/wireguard/wg0.conf /opt/homebrew/var/postgres/base/1 /usr/local/etc/redis.conf
      /usr/local/var/mysql/a.ibd /opt/local/etc/a /home/linuxbrew/.linuxbrew/var/a /usr/local/pgsql/data/a`),
    'grep -r password /opt/homebrew',
  ]);
});

test('the folder lists say what the packs allow', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const projects = [
    await gate.addProject({ root: '/tmp/outer', level: 'edit' }),
    await gate.addProject({ root: '/tmp/outer/vendor', level: 'read' }),
  ];
  const packs = new Map(['project-files', 'scratch-files'].map((id) => [id, []]));
  assert.deepEqual(
    folderGrants({ packs, projects, places: { home: HOME, scratch: ['/tmp'] } })
      .filter(({ access }) => access === 'write')
      .map(({ folder, except }) => [folder, ...except]),
    [['/tmp/outer', '/tmp/outer/vendor'], ['/tmp', '/tmp/outer', '/tmp/outer/vendor'], [`${HOME}/.claude/plans`]],
  );
  const at = { cwd: '/tmp/outer' };
  await assertAll(agent, 'Allowed', ['touch a /tmp/b', 'cat vendor/a', 'grep -r x .'], at);
  await assertAll(agent, 'AskUser', ['touch vendor/a', 'sed -i s/a/b/ */a'], at);
});
