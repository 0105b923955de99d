import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { command, file, HOME, network, scratchFolder, SHOP, startGate } from '../../support/gate.ts';

const CLEAN = `{
  "rules": [
    { "permissionType": "NetworkAccess", "resourcePrefix": "api.github.com", "result": "Allowed", "access": "read" },
    { "permissionType": "FileAccess", "resourcePrefix": "C:\\\\Windows", "result": "Denied" }
  ]
}`;

const textOf = (contents) => (typeof contents === 'string' ? contents : JSON.stringify(contents));
const preview = ({ board }, contents, rest) =>
  board('POST', '/api/rules/import/preview', { text: textOf(contents), ...rest });
const importing = ({ board }, contents, rest) =>
  board('POST', '/api/rules/import', { text: textOf(contents), ...rest });
const exported = ({ board }) => board('GET', '/api/rules/export');
const fates = ({ entries }) => entries.map(({ status, note }) => (note ? `${status} ${note}` : status));

test('a file as people save it reads like a clean one, and importing again adds nothing', async (t) => {
  const gate = await startGate(t);
  await importing(gate, CLEAN);
  assert.deepEqual(await exported(gate), JSON.parse(CLEAN));
  const variants = [
    CLEAN,
    `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    `// Team rules\n${CLEAN.replace('"Denied" }', '"Denied", /* system */ },')}`,
    CLEAN.toUpperCase().replace('C:\\\\WINDOWS', 'C:\\\\Windows'),
    CLEAN.replaceAll('resourcePrefix', 'resource_prefix').replace('api.github', 'network:api.github'),
  ];
  for (const variant of variants)
    assert.deepEqual(fates(await importing(gate, variant)), ['present', 'present'], variant);
  assert.deepEqual(await exported(gate), JSON.parse(CLEAN));
});

test('a time keeps its zone in any usual spelling, and one without a zone is refused', async (t) => {
  const gate = await startGate(t);
  const expiring = (expiresAt) => CLEAN.replace('"access": "read"', `"expiresAt": "${expiresAt}"`);
  await assert.rejects(importing(gate, expiring('2030-01-02 08:00:00')), /must be a time with its zone/);
  await importing(gate, expiring('2030-01-02 08:00:00+0800'));
  assert.equal((await exported(gate)).rules[0].expiresAt, '2030-01-02T00:00:00.000Z');
});

test('a broken file names the place and changes nothing', async (t) => {
  const gate = await startGate(t);
  const broken = [
    [CLEAN.replace('},', '}'), /^Line 4, column 5: a comma is missing/],
    [CLEAN.replace('\\\\', '\\'), /^Line 4, column 57: a backslash must be doubled/],
    [CLEAN.replace('"Denied"', '"Maybe"'), /^Line 4, column 82: "result" must be one of Allowed, AskUser, Denied/],
    [CLEAN.replace(', "result": "Denied"', ''), /^Line 4, column 5: the rule has no "result"/],
    [CLEAN.replace('"Denied"', '"Denied", "Result": "Allowed"'), /^Line 4, column 92: "Result" appears twice/],
    [CLEAN.replace('C:\\\\Windows', 'Windows'), /^Line 4, column 57: "Windows" is not a full path/],
    ['{"permissions": {"allow": ["Bash(ls)"], "denny": ["Bash(rm *)"]}}', /^Line 1, column 50: "denny" is not one of/],
    ['{"permissions": {"deny": [7]}}', /^Line 1, column 27: an entry must be text/],
    ['{}', /neither "rules" nor/],
    [' ', /is empty/],
    ['['.repeat(200_000), /nested too deeply/],
  ];
  for (const [text, message] of broken) {
    const { status, body } = await gate.board.raw('POST', '/api/rules/import', { text, agent: null });
    assert.equal(status, 400);
    assert.match(body.error.message, message);
  }
  assert.deepEqual(await exported(gate), { rules: [] });
});

test('an export imports elsewhere with every field, finding agents by name and projects by folder', async (t) => {
  const gates = [await startGate(t), await startGate(t)];
  const ids = [];
  for (const gate of gates)
    ids.push({ beingId: (await gate.addAgent({ name: 'Reviewer' })).id, projectId: (await gate.addProject()).id });
  const [from, to] = gates;
  const limits = { exact: true, folder: `${SHOP}/api`, coversCurators: true, expiresAt: '2999-01-01T00:00:00Z' };
  await from.addRule('CommandLine', 'dotnet run', 'Allowed', { ...ids[0], ...limits, description: '运行' });
  await from.addRule('FileAccess', '~/notes', 'AskUser', { access: 'write', enabled: false });
  await from.addRule('DataAccess', 'orders', 'Denied', { description: 'One' });
  await from.addRule('DataAccess', 'orders', 'Denied', { description: 'Two' });

  const saved = await exported(from);
  await importing(to, saved);
  assert.deepEqual((await exported(to)).rules, saved.rules.with(0, { ...saved.rules[0], ...ids[1] }));
});

test('a limit that cannot be kept never widens an allow', async (t) => {
  const gate = await startGate(t);
  const rule = (resourcePrefix, result, rest) => ({ permissionType: 'CommandLine', resourcePrefix, result, ...rest });
  const rules = [
    rule('make', 'Allowed', { beingId: 'gone' }),
    rule('make', 'Allowed', { onlyIf: 'weekday' }),
    rule('deploy', 'Denied', { onlyIf: 'weekday' }),
    rule('dotnet publish', 'Denied', { projectRoot: '/srv/other' }),
    rule('dotnet', 'Allowed'),
    rule('dotnet build', 'Allowed'),
  ];
  assert.deepEqual(fates(await importing(gate, { rules })), [
    'left_out unknown_agent',
    'left_out unknown_field',
    'new unknown_field',
    'left_out unknown_project',
    'left_out would_widen',
    'new',
  ]);
});

test('a deny that is off is no twin, and an allow that is off stays off', async (t) => {
  const gate = await startGate(t);
  for (const rule of JSON.parse(CLEAN).rules)
    await gate.board('POST', '/api/permissions/save', { ...rule, enabled: false });
  assert.deepEqual(fates(await preview(gate, CLEAN)), ['present', 'new']);
});

const ENTRIES = [
  ['allow', 'Bash(npm run test:*)', 'CommandLine npm run test'],
  ['allow', 'Bash(git diff *)', 'CommandLine git diff'],
  ['allow', 'bash(npm run build)', 'CommandLine npm run build exact'],
  ['allow', 'Bash(ls*)', 'CommandLine ls narrower'],
  ['allow', 'Bash(git * main)', 'CommandLine git * main exact'],
  ['allow', 'Bash(* --version)', 'wildcard'],
  ['allow', 'Bash(make && deploy)', 'unreadable'],
  ['allow', 'Bash', 'whole_tool'],
  ['allow', 'Read', 'whole_tool'],
  ['allow', 'Read(//srv/data/**)', 'FileAccess /srv/data read'],
  ['allow', 'Read(//srv/data.csv)', 'FileAccess /srv/data.csv read exact'],
  ['allow', 'Edit(~/x/**)', `FileAccess ${HOME}/x write`],
  ['allow', 'Edit(/docs/**)', `FileAccess ${SHOP}/docs write`],
  ['allow', 'Edit(src/**/*.ts)', `FileAccess ${SHOP}/src/**/*.ts write exact`],
  ['allow', 'Read(~/x/*)', `FileAccess ${HOME}/x/* read exact`],
  ['allow', 'WebFetch(domain:docs.example.com)', 'NetworkAccess =docs.example.com read'],
  ['allow', 'WebFetch(domain:*.example.com)', 'wildcard'],
  ['allow', 'mcp__github__get_issue', 'Function mcp:github:get_issue exact'],
  ['allow', 'mcp__github', 'Function mcp:github:'],
  ['allow', 'mcp__github__*', 'Function mcp:github:'],
  ['allow', 'mcp__*', 'wildcard'],
  ['allow', 'WebSearch', 'Function WebSearch exact'],
  ['allow', 'WebFetch', 'whole_tool'],
  ['allow', 'Skill(deploy)', 'Function Skill:deploy exact'],
  ['deny', 'Read(./.env)', `FileAccess ${SHOP}/**/.env`],
  ['deny', 'Read(.env)', `FileAccess ${SHOP}/**/.env`],
  ['deny', 'Read(~/x/*)', `FileAccess ${HOME}/x/*`],
  ['deny', 'Read(**/*.pem)', `FileAccess ${SHOP}/**/*.pem`],
  ['deny', 'Edit(/app/[id]/**)', `FileAccess ${SHOP}/app/* write stricter`],
  ['deny', 'Read(C:\\Users\\dev\\notes)', 'FileAccess C:/Users/dev/notes'],
  ['deny', 'Read(!sample.env)', 'exception'],
  ['deny', 'Bash(curl * | sh)', 'CommandLine sh exact asks_instead'],
  ['deny', 'Bash(echo * > /etc/*)', 'FileAccess /etc/* write asks_instead'],
  ['deny', 'Bash(:(){ :|:& };:)', 'always_asked'],
  ['deny', 'Bash(command:rm *)', 'CommandLine rm'],
  ['deny', 'Bash(run_in_background:true)', 'Function Bash asks_instead'],
  ['deny', 'Bash(dangerouslyDisableSandbox:true)', 'Function sandbox:leave'],
  ['deny', 'WebFetch(domain:example.*)', 'Function WebFetch asks_instead'],
  ['deny', 'WebFetch(domain:api-*.example.com)', 'NetworkAccess example.com stricter'],
  ['deny', '`Bash(rm *)`', 'unreadable'],
  ['deny', '--- secrets and keys ---', 'comment'],
  ['deny', 'Edit', 'FileAccess / write'],
  ['deny', 'WebFetch(domain:*.example.com)', 'NetworkAccess example.com stricter'],
  ['deny', 'mcp__*', 'Function mcp'],
  ['deny', 'Bash(git\u00A0push *)', 'CommandLine git push'],
  ['ask', 'Bash(git push:*)', 'CommandLine git push'],
];

test("each form of Claude Code's entries becomes a rule or a note", async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  for (const [list, source, expected] of ENTRIES) {
    const { entries } = await preview(gate, { permissions: { [list]: [source] } }, { project: 'shop' });
    const [{ rule = {}, note }] = entries;
    const found = [rule.permissionType, rule.resourcePrefix, rule.access, rule.exact && 'exact', note];
    assert.equal(found.filter(Boolean).join(' '), expected, source);
  }
});

test("Claude Code's lists decide as they did, for that agent in that project alone", async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  const [agent, other] = [await gate.addAgent({ name: 'Coder' }), await gate.addAgent()];
  const permissions = {
    allow: ['Bash(dotnet *)', 'Read(~/notes/**)', 'mcp__wiki'],
    ask: ['Bash(dotnet run *)'],
    deny: ['Bash(dotnet run --prod *)'],
  };
  const settings = { env: { PLAIN_WORD: 'swordfish' }, permissions };
  const path = `${SHOP}/.claude/settings.json`;
  await assert.rejects(importing(gate, settings, { path }), /Choose whom they bind/);
  await assert.rejects(importing(gate, settings, { path: '/srv/app/.claude/settings.json' }), /not a project yet/);
  await importing(gate, settings, { path, agent: 'Coder' });

  const expected = [
    [command('dotnet build'), 'Allowed'],
    [command('dotnet run'), 'AskUser'],
    [command('dotnet run --prod'), 'Denied'],
    [{ ...command('dotnet build'), cwd: '/srv/app' }, 'AskUser'],
    [file('~/notes/a.md', 'read'), 'Allowed'],
    [file('~/notes/a.md', 'write'), 'AskUser'],
    [{ permissionType: 'Function', resource: 'mcp:wiki:search' }, 'Allowed'],
    [{ permissionType: 'Function', resource: 'mcp:wiki.private:search' }, 'AskUser'],
  ];
  for (const [request, result] of expected)
    assert.equal((await agent.evaluate(request)).result, result, request.resource);
  assert.equal((await other.evaluate(command('dotnet build'))).result, 'AskUser');
  assert.doesNotMatch(JSON.stringify(await gate.audit('?kind=all')), /swordfish/);
});

async function resultsAfterAllowing(t, entry, requests) {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  await importing(gate, { permissions: { allow: [entry] } }, { agent: null });
  return Promise.all(requests.map(async (request) => (await agent.evaluate(request)).result));
}

test('an imported domain is open for reading, without its subdomains', async (t) => {
  const requests = [
    network('https://docs.example.com/guide'),
    network('https://user.docs.example.com/'),
    network('https://docs.example.com/guide', 'write'),
  ];
  const results = await resultsAfterAllowing(t, 'WebFetch(domain:docs.example.com)', requests);
  assert.deepEqual(results, ['Allowed', 'AskUser', 'AskUser']);
});

test('an imported command keeps its assignment', async (t) => {
  assert.deepEqual(await resultsAfterAllowing(t, 'Bash(MODE=dry deploy *)', [command('deploy now')]), ['AskUser']);
});

test('an imported path does not follow a link', async (t) => {
  const link = `${scratchFolder()}/docs`;
  symlinkSync('/srv', link);
  assert.deepEqual(await resultsAfterAllowing(t, `Edit(/${link}/**)`, [file('/srv/a.txt', 'write')]), ['AskUser']);
});

test('a deny that an allow already here comes before is named', async (t) => {
  const gate = await startGate(t);
  await gate.addRule('CommandLine', 'dotnet build', 'Allowed');
  const shadowing = await gate.addRule('CommandLine', 'dotnet', 'Allowed');
  const permissions = {
    deny: ['Bash(git push * main)', 'Read(~/work/**/*.pem)', 'Bash(dotnet publish *)'],
    allow: ['Bash(git *)', 'Bash(git diff *)', 'Read(~/work/app/**)', 'Read(~/notes/**)', 'Edit(docs/**)'],
    defaultMode: 'acceptEdits',
  };
  const plan = await preview(gate, { permissions });
  assert.deepEqual(fates(plan), [
    ...['new', 'new', 'new'],
    ...['new', 'new', 'new', 'new', 'left_out needs_project'],
    'left_out setting',
  ]);
  assert.equal(plan.entries[2].shadowedBy.id, shadowing.id);
});

test('two imports at once add each rule once', async (t) => {
  const gate = await startGate(t);
  const rules = Array.from({ length: 1000 }, (_, index) => ({
    permissionType: 'CommandLine',
    resourcePrefix: `tool ${index}`,
    result: 'Denied',
  }));
  await Promise.all([importing(gate, { rules }), importing(gate, { rules })]);
  assert.deepEqual(await exported(gate), { rules });
});
