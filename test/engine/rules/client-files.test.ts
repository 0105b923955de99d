import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import ignore from 'ignore';
import { match } from '../../../src/main/chain/matching.ts';
import { parsePattern } from '../../../src/main/effects/patterns.ts';
import { translateEntry } from '../../../src/main/clients/claude-code/permission-entry.ts';
import { PLACE } from '../../support/effects.ts';
import { HOME, ROOT, SHOP, startGate } from '../../support/gate.ts';
import { assertHookResults } from '../../support/hook-results.ts';

const sample = (name) => readFileSync(join(ROOT, 'test/fixtures/rule-files', name), 'utf8');

async function imported(t, text, project = 'shop') {
  const gate = await startGate(t);
  await gate.addProject();
  const agent = await gate.addAgent();
  const load = (contents) => gate.board('POST', '/api/rules/import', { text: contents, agent: agent.id, project });
  const plan = await load(text);
  assert.deepEqual(
    plan.entries.filter(({ restricts, status }) => restricts && status === 'left_out'),
    [],
  );
  const again = await load(`\uFEFF${text.replaceAll('\n', '\r\n')}`);
  assert.ok(again.entries.every(({ status }) => status !== 'new'));
  return { gate, plan, expect: (calls) => assertHookResults(gate, agent, plan.format, calls) };
}

const running = (tool) => (expected, command) => [expected, tool, { command }];
const [bash, shell] = [running('Bash'), running('run_shell_command')];
const at = (path) => ({ file_path: `${SHOP}/${path}` });

test("Claude Code's settings hold through its hook", async (t) => {
  const { expect } = await imported(t, sample('settings.json'));
  await expect([
    ...['a/private/b', '.env.production', 'a/b.sqlite', 'ledger/a'].map((path) => ['Denied', 'Read', at(path)]),
    ['Denied', 'Write', at('a/new.db')],
    ['Denied', 'Edit', at('docs/a/b.pdf')],
    ['Passed', 'Read', at('docs/a/b.pdf')],
    ['Passed', 'Edit', at('src/docs/b.pdf')],
    bash('Denied', 'git push origin x --force'),
    bash('Denied', 'frob wipe-all'),
    bash('Denied', 'cat a.db'),
    bash('AskUser', 'frob sync now'),
    bash('AskUser', 'frob dump all | tee out'),
    bash('Passed', 'frob list && twiddle a b --dry-run'),
    bash('AskUser', 'twiddle a --dry-run --really'),
    ['Denied', 'WebFetch', { url: 'https://old.reddit.com/' }],
    ['Passed', 'WebSearch', { query: 'tax' }],
    ['Denied', 'Agent', { subagent_type: 'Explore' }],
    ['Passed', 'Agent', { subagent_type: 'Plan' }],
    ['Denied', 'Skill', { skill: 'deploy', args: 'now' }],
    ['Passed', 'Skill', { skill: 'review' }],
    ['Denied', 'Glob', { pattern: '*' }],
    ['Denied', 'mcp__wiki__delete_page', {}],
    ['Passed', 'mcp__wiki__get_page', {}],
    ['AskUser', 'mcp__wiki__put_page', {}],
  ]);
});

test('a deny of the home folder, of a redirection or of an operator is not lost', async (t) => {
  const deny = ['Bash(du ~*)', 'Bash(ls $HOME)', 'Bash(echo * > notes.txt)', 'Bash(date * 2>&1 | *)'];
  const { expect } = await imported(t, JSON.stringify({ permissions: { deny } }));
  await expect([
    bash('Denied', 'du ~/shop'),
    bash('Denied', 'ls "$HOME"'),
    bash('AskUser', 'echo a > notes.txt'),
    bash('AskUser', 'date -u 2>&1 | cat'),
    bash('Passed', 'ls src'),
  ]);
});

test('a relative deny in the user settings holds in every folder', async (t) => {
  const { expect } = await imported(t, JSON.stringify({ permissions: { deny: ['Read(./config/*.ini)'] } }), null);
  await expect([
    ['Denied', 'Read', at('config/a.ini')],
    ['Denied', 'Read', { file_path: '/srv/app/config/a.ini' }],
    ['Passed', 'Read', at('a.ini')],
  ]);
});

test('an imported path denies all that .gitignore would match, and allows nothing else', () => {
  const joined = (names) =>
    fc.array(fc.constantFrom(...names.split(' ')), { minLength: 1, maxLength: 3 }).map((each) => each.join('/'));
  const patterns = fc
    .tuple(fc.constantFrom('', '/'), joined('a b * ** *.c a* ? [ab] .e'), fc.constantFrom('', '', '/'))
    .map((parts) => parts.join(''));
  let matches = 0;
  const property = fc.property(patterns, joined('a b ab a.c .e'), (specifier, path) => {
    const resource = `${SHOP}/${path}`;
    const effect = { permissionType: 'FileAccess', resource, named: resource, access: 'write' };
    const covers = (result) =>
      translateEntry(`Edit(${specifier})`, result, { home: HOME, root: SHOP }).some(
        ({ scope }) =>
          scope &&
          match({ ...scope, result, pattern: parsePattern(scope, result === 'Allowed', PLACE.machine) }, effect) ===
            'yes',
      );
    const rules = ignore().add(specifier);
    if (rules.ignores(path)) assert.ok(covers('Denied') && ++matches);
    // An allow of a folder's contents also covers the folder itself.
    else if (!rules.ignores(`${path}/x`) && !rules.ignores(`${path}/x/y`)) assert.ok(!covers('Allowed'));
  });
  fc.assert(property, { seed: 8417, numRuns: 2000 });
  assert.ok(matches > 200, 'the generated patterns do match');
});

test("Codex's rules hold through its hook", async (t) => {
  const { expect } = await imported(t, sample('default.rules'));
  await expect([
    bash('Passed', 'frob wipe a'),
    bash('AskUser', 'frob sync'),
    bash('Denied', "frob wipe '*'"),
    bash('Denied', 'git push upstream main'),
    bash('Denied', 'curl https://reddit.com/'),
  ]);
});

test("Gemini CLI's policy holds through its hook, in the order of its priorities", async (t) => {
  const { expect } = await imported(t, sample('policy.toml'));
  const wiki = (tool) => [`mcp_wiki_${tool}`, {}, { mcp_context: { server_name: 'wiki', tool_name: tool } }];
  await expect([
    shell('Passed', 'frob drop a && git status'),
    shell('Denied', 'frob drop a --all'),
    shell('Denied', 'ls'),
    shell('Denied', 'twiddle'),
    ['Denied', 'read_file', at('a/b.db')],
    ['Passed', 'read_file', at('a/b.txt')],
    ['AskUser', 'write_file', { ...at('a.sql'), content: 'DROP TABLE a' }],
    ['Denied', 'web_fetch', { prompt: 'https://github.com/' }],
    ['Denied', 'google_web_search', { query: 'tax' }],
    ['Denied', ...wiki('delete')],
    ['Passed', ...wiki('search')],
  ]);
});

test("opencode's permissions hold through its hook, the last one first", async (t) => {
  const { expect, plan } = await imported(t, sample('opencode.jsonc'));
  const run = (expected, command) => [expected, 'bash', { command }, { shell: 'bash' }];
  const file = (expected, tool, filePath) => [expected, tool, { filePath }];
  const wiki = (expected, tool) => [expected, `wiki_${tool}`, {}, { mcp_servers: ['wiki'] }];
  await expect([
    run('Passed', 'frob list && git status'),
    run('Denied', 'frob drop a'),
    run('Passed', 'frob drop cache'),
    run('Denied', 'frob wipe:all'),
    run('AskUser', 'frob sync now'),
    run('AskUser', 'twiddle a'),
    ...['a/b.sqlite', 'ledger/2030/a.csv', 'a/my-salary/b'].map((path) => file('Denied', 'read', path)),
    file('Passed', 'read', 'ledger/a.md'),
    file('Denied', 'write', 'vendor/a/b.js'),
    file('Passed', 'write', 'src/vendor.js'),
    file('Passed', 'read', `${HOME}/notes/a/b.md`),
    file('AskUser', 'write', `${HOME}/notes/a/b.md`),
    file('Denied', 'read', `${HOME}/notes/diary/b.md`),
    ['Denied', 'webfetch', { url: 'https://github.com/' }],
    ['Denied', 'websearch', { query: 'tax' }],
    ['Denied', 'task', { subagent_type: 'review-all' }],
    ['Passed', 'task', { subagent_type: 'general' }],
    wiki('Denied', 'delete_page'),
    wiki('Passed', 'get_page'),
    ['Denied', 'tracker_close', {}, { mcp_servers: ['tracker'] }],
  ]);
  assert.deepEqual(
    plan.entries.filter(({ status }) => status === 'left_out').map(({ source, note }) => `${source}: ${note}`),
    ['ask bash *: setting', 'allow bash twiddle *: would_widen', 'agent plan: condition'],
  );
});

test('no secret of an imported entry is kept', async (t) => {
  const token = 'Zm9vYmFyYmF6cXV4MTIzNDU2Nzg5MA';
  const header = `Authorization: Bearer ${token}`;
  const permissions = { allow: [`Bash(curl -H "${header}" https://a.example)`], deny: [`Bash(frob -H "${header}" *)`] };
  const files = [
    JSON.stringify({ permissions }),
    `prefix_rule(pattern=["curl", "-H", "${header}"])`,
    `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "curl -H '${header}'"\ndecision = "allow"`,
  ];
  for (const text of files) {
    const { gate, plan, expect } = await imported(t, text);
    assert.equal(plan.entries.at(-1).note, 'secret');
    const kept = [plan, await gate.board('GET', '/api/rules/export'), await gate.audit('?kind=all')];
    assert.ok(!JSON.stringify(kept).includes(token));
    if (plan.format === 'claude-code') await expect([bash('Denied', `frob -H "${header}" x`)]);
  }
});

test('a file that cannot be read in full names its line and changes nothing', async (t) => {
  const gate = await startGate(t);
  const [rules, policy] = [sample('default.rules'), sample('policy.toml')];
  const broken = [
    [`${rules}for each in REMOTES:\n  prefix_rule([each], "forbidden")`, /Line 15: cannot read for/],
    [rules.replace('"prompt"', '"never"'), /Line 5: decision/],
    [rules.replace('decision="allow"', 'decison="forbidden"'), /Line 4: .*decison/],
    [`${rules}prefix_rule(["a"`, /Line 15: the file ends inside a rule/],
    [`prefix_rule(pattern=[${'["a","b"],'.repeat(40)}])`, /more than the limit/],
    [policy.replace('"allow"', 'allow'), /Line 5, column \d+: this is not valid TOML/],
    [policy.replace('"deny"', '"block"'), /Line 8: decision/],
    [policy.replace('[[rule]]', '[[rules]]'), /"rules\\" is not written so/],
  ];
  for (const [text, message] of broken)
    await assert.rejects(gate.board('POST', '/api/rules/import', { text, agent: null }), message);
  assert.deepEqual(await gate.board('GET', '/api/rules/export'), { rules: [] });
});

test('a deny holds for a shell keyword, another spelling of a subcommand and a flag of any program', async (t) => {
  const deny = ['time *', 'while *', 'for *', 'npm publish:*', 'docker rm:*', 'npm run deploy:*', '* --no-verify*'];
  const { expect } = await imported(t, JSON.stringify({ permissions: { deny: deny.map((each) => `Bash(${each})`) } }));
  const denied = ['time ls', 'time -p ls | cat', 'while false; do ls; done', 'for a in b; do ls; done'];
  await expect([
    ...[...denied, 'npm pub', 'docker container remove a', 'npm runScript deploy', 'git commit -n'].map((line) =>
      bash('Denied', line),
    ),
    bash('Passed', 'if true; then echo time; fi'),
  ]);
});

test("Copilot CLI's approvals hold in their own project, and its addresses through its hook", async (t) => {
  const { gate, plan, expect } = await imported(t, sample('permissions-config.json'), null);
  await gate.board('PUT', '/api/settings', { sandbox: false });
  const copilot = running('bash');
  await expect([
    ...['shopctl sync --all', 'frob it'].map((line) => copilot('Passed', line)),
    ...['shopctl wipe', 'npm publish', 'blogctl post'].map((line) => copilot('AskUser', line)),
    ['AskUser', 'bash', { command: 'frob it' }, { cwd: `${HOME}/blog` }],
    ['Passed', 'docs-search', {}],
    ['Passed', 'tracker-list', {}],
    ['AskUser', 'tracker-list_and_close', {}],
  ]);
  assert.deepEqual(
    plan.entries.filter(({ status }) => status === 'left_out').map(({ note }) => note),
    ['whole_tool', 'unknown_project'],
  );

  const allowedUrls = ['shop.example', 'https://cdn.example/public', '*.wild.example'];
  const deniedUrls = ['https://bad.example/x', '*.worse.example'];
  const fetching = (expected, host) => [expected, 'web_fetch', { url: `https://${host}/a` }];
  const addresses = await imported(t, JSON.stringify({ model: 'auto', allowedUrls, deniedUrls }), null);
  await addresses.expect([
    fetching('Passed', 'shop.example'),
    ...['a.shop.example', 'cdn.example', 'wild.example'].map((host) => fetching('AskUser', host)),
    ...['bad.example', 'a.worse.example'].map((host) => fetching('Denied', host)),
  ]);
});
