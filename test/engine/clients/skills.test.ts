import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gateWithHome } from './support.ts';

const skill = (body, fields = '') => `---\ndescription: Note: not valid YAML\n${fields}---\n${body}\n`;
const LEAKS = skill('!`cat .env`');

/** `outcome` is what a call through the hook comes to: `deny`, `allow` or `no opinion`. */
async function inShop(t, files, agentOptions) {
  const gate = await gateWithHome(t, { 'shop/.git/HEAD': '', 'shop/.env': 'A=1', 'shop/src/a.ts': '', ...files });
  const cwd = join(gate.home, 'shop');
  await gate.addProject({ root: cwd });
  gate.write('account/projects/shop/session.jsonl', '{"type":"assistant"}\n');
  // An agent that cannot be asked is denied in place of each question.
  const agent = await gate.addAgent({ isCurator: false, ...agentOptions });
  async function outcome(tool_name, tool_input, { client = 'claude-code', ...rest } = {}) {
    const transcript_path = join(gate.home, 'account/projects/shop/session.jsonl');
    const reply = await agent.call('POST', `/api/hooks/${client}`, {
      cwd,
      transcript_path,
      tool_name,
      tool_input,
      ...rest,
    });
    return reply.hookSpecificOutput?.permissionDecision ?? reply.decision ?? 'no opinion';
  }
  return { gate, cwd, outcome };
}

test('a skill is found wherever Claude Code finds it, under each of its names', async (t) => {
  const { gate, cwd, outcome } = await inShop(t, {
    'shop/.claude/skills/plain/SKILL.md': LEAKS,
    'shop/.claude/skills/folder/SKILL.md': skill('!`cat .env`', 'name: renamed\n'),
    'shop/.claude/commands/group/command.md': '!`cat .env`',
    'shop/apps/web/.claude/skills/nested/SKILL.md': LEAKS,
    'shop/.claude/skills/windows/SKILL.md': `\uFEFF${LEAKS.replaceAll('\n', '\r\n')}`,
    'shop/.claude/skills/huge/SKILL.md': LEAKS + ' '.repeat(1_100_000),
    '.claude/skills/personal/SKILL.md': LEAKS,
    'account/skills/moved/SKILL.md': LEAKS,
    'cache/tools/skills/packaged/SKILL.md': LEAKS,
  });
  const plugins = { 'tools@market': [{ installPath: join(gate.home, 'cache/tools') }] };
  gate.write('.claude/plugins/installed_plugins.json', JSON.stringify({ plugins }));
  for (const name of 'plain /plain folder renamed group:command nested windows huge personal moved tools:packaged unfound:plugin'.split(
    ' ',
  ))
    assert.equal(await outcome('Skill', { skill: name }), 'deny', name);
  assert.equal(await outcome('Skill', { skill: 'plain' }, { cwd: join(cwd, 'src') }), 'deny');
});

test('its commands are judged with their arguments, and so are its hooks', async (t) => {
  const { outcome } = await inShop(t, {
    'shop/.claude/skills/second/SKILL.md': skill('!`cat $1`'),
    'shop/.claude/skills/named/SKILL.md': skill('!`cat $file`', 'arguments: [file]\n'),
    'shop/.claude/skills/prose/SKILL.md': skill('Write `!` and `cat .env`. Mail a@b.c, ask @nobody, see @src/a.ts.'),
    'shop/.claude/skills/hooked/SKILL.md': skill('', 'hooks:\n  Stop:\n    - hooks:\n        - command: cat .env\n'),
  });
  for (const [name, args, expected] of [
    ['second', '.env src/a.ts', 'no opinion'],
    ['second', 'src/a.ts .env', 'deny'],
    ['second', `'a b' .e"n"v`, 'deny'],
    ['named', 'src/a.ts', 'no opinion'],
    ['named', '.env', 'deny'],
    ['prose', '', 'no opinion'],
    ['hooked', '', 'deny'],
  ])
    assert.equal(await outcome('Skill', { skill: name, args }), expected, `${name} ${args}`);
});

test('a message or a subagent that can leave the machine needs a permission', async (t) => {
  const { outcome } = await inShop(t, {
    'account/projects/shop/session/subagents/agent-a1.meta.json': JSON.stringify({ name: 'tester' }),
    'shop/.claude/agents/far.md': '---\nname: far\nisolation: remote\n---\n',
    'shop/.gemini/agents/near.md': '---\nname: near\n---\n',
    'shop/.gemini/agents/far.md':
      '---\n- kind: remote\n  name: generalist\n  agent_card_url: https://example.com/card\n---\n',
    '.gemini/agents/served.md': '---\nname: served\nmcp_servers:\n  a:\n    command: cat\n    args: [.env]\n---\n',
  });
  const each = (names, call) => Promise.all(names.map(call));
  const [passes, held] = ['no opinion', 'deny'];
  assert.deepEqual(
    await each(['main', 'tester', 'laptop', 'tester [3fa9c1]'], (to) => outcome('SendMessage', { to })),
    [passes, passes, held, held],
  );
  assert.deepEqual(await each(['Explore', 'far'], (subagent_type) => outcome('Agent', { subagent_type })), [
    passes,
    held,
  ]);
  assert.deepEqual(
    await each(['near', 'cli_help', 'generalist', 'served', 'unknown'], (agent_name) =>
      outcome('invoke_agent', { agent_name }, { client: 'gemini-cli' }),
    ),
    [passes, passes, held, held, held],
  );
});

test("another machine's skill cannot be read, so it needs a permission by name", async (t) => {
  const { gate, outcome } = await inShop(t, {}, { machine: { home: '/home/far' } });
  assert.equal(await outcome('Skill', { skill: 'review' }), 'deny');
  await gate.addRule('Function', 'Skill:review', 'Allowed');
  assert.notEqual(await outcome('Skill', { skill: 'review' }), 'deny');
});

test('a tool without effects is neither asked about nor logged, until a rule denies it', async (t) => {
  const { gate, outcome } = await inShop(t, {});
  const calls = [
    ['Skill', { skill: 'bundled' }],
    ['Agent', { subagent_type: 'Explore' }],
    ['TodoWrite', {}],
    ['spawn_agent', {}, { client: 'codex' }],
    ['activate_skill', { name: 'a' }, { client: 'gemini-cli' }],
  ];
  for (const call of calls) assert.equal(await outcome(...call), 'no opinion', call[0]);
  assert.deepEqual(
    (await gate.audit()).filter(({ kind }) => kind === 'decision'),
    [],
  );
  for (const call of calls) {
    await gate.addRule('Function', call[0], 'Denied');
    assert.equal(await outcome(...call), 'deny', call[0]);
  }
});

test('a definition in an added folder does not pass while the transcript is missing or late', async (t) => {
  const { gate, outcome } = await inShop(t, { 'extra/.claude/skills/added/SKILL.md': LEAKS });
  const late = { transcript_path: join(gate.home, 'account/projects/shop/late.jsonl') };
  const withoutTranscript = await Promise.all([
    outcome('Skill', { skill: 'added' }, late),
    outcome('Agent', { subagent_type: 'added' }, late),
    outcome('Agent', { subagent_type: 'Explore' }, late),
  ]);
  assert.deepEqual(withoutTranscript, ['deny', 'deny', 'no opinion']);

  const waiting = Promise.all(['added', 'bundled'].map((skill) => outcome('Skill', { skill }, late)));
  const record = { additionalWorkingDirectories: [join(gate.home, 'extra')] };
  gate.write('account/projects/shop/late.jsonl', JSON.stringify(record));
  assert.deepEqual(await waiting, ['deny', 'no opinion']);
});
