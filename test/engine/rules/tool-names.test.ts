import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHOP, startGate } from '../../support/gate.ts';
import { hookResult } from '../../support/hook-results.ts';

const FETCH = { url: 'https://github.com/' };
const ISSUE = [
  ['claude-code', 'mcp__github__create_issue', {}],
  ['codex', 'mcp__github__create_issue', {}],
  ['gemini-cli', 'mcp_github_create_issue', {}, { mcp_context: { server_name: 'github', tool_name: 'create_issue' } }],
];

/** The names that users write, and the calls that each is about. */
const TOOLS = [
  [
    ['WebFetch', 'web_fetch'],
    [
      ['claude-code', 'WebFetch', FETCH],
      ['gemini-cli', 'web_fetch', FETCH],
    ],
  ],
  [
    ['WebSearch', 'google_web_search', 'web_search'],
    [
      ['claude-code', 'WebSearch', {}],
      ['codex', 'web_search', {}],
      ['gemini-cli', 'google_web_search', {}],
    ],
  ],
  [
    ['Task', 'spawn_agent'],
    [
      ['claude-code', 'Agent', {}],
      ['codex', 'spawn_agent', {}],
      ['gemini-cli', 'invoke_agent', { agent_name: 'a' }],
    ],
  ],
  [
    ['Skill', 'Skill(deploy)'],
    [
      ['claude-code', 'Skill', { skill: 'deploy' }],
      ['gemini-cli', 'activate_skill', { name: 'deploy' }],
    ],
  ],
  [
    ['Bash', 'run_shell_command'],
    [
      ['codex', 'Bash', { command: 'cd .' }],
      ['gemini-cli', 'run_shell_command', { command: 'ls' }],
    ],
  ],
  [['Write'], [['claude-code', 'Write', { file_path: `${SHOP}/a` }]]],
  [
    ['mcp__github__create_issue', 'mcp__github', 'mcp__github__*', 'mcp_github_create_issue', 'mcp_*_create_issue'],
    ISSUE,
  ],
];

async function world(t) {
  const gate = await startGate(t);
  await gate.addProject();
  const agent = await gate.addAgent();
  return { gate, agent, result: (call) => hookResult(gate, agent, ...call) };
}

test("a deny of a tool holds under each client's name for it", async (t) => {
  const { gate, result } = await world(t);
  for (const [names, calls] of TOOLS) {
    for (const name of names) {
      const { id } = await gate.addRule('Function', name, 'Denied');
      for (const call of calls) assert.equal(await result(call), 'Denied', `${name}: ${call[1]}`);
      assert.equal(await result(['claude-code', 'Read', { file_path: `${SHOP}/a` }]), 'Passed', name);
      await gate.board('DELETE', `/api/permissions/${id}`);
    }
  }
});

test("an allow in a client's spelling covers that tool alone", async (t) => {
  const { gate, result } = await world(t);
  await gate.addRule('Function', 'mcp__github__create_issue', 'Allowed', { coversCurators: true });
  for (const call of ISSUE) assert.equal(await result(call), 'Passed');
  assert.equal(await result(['claude-code', 'mcp__github__create_issue_comment', {}]), 'AskUser');
});

test('a tool permission may name a server or a tool as users know it', async (t) => {
  const { gate, agent, result } = await world(t);
  const entries = [
    ['github:*', ISSUE[0]],
    ['github:create_issue', ISSUE[2]],
    ['mcp__github:*', ISSUE[1]],
    ['Task:*', ['claude-code', 'Agent', { subagent_type: 'Explore' }]],
    ['WebSearch:call', ['gemini-cli', 'google_web_search', {}]],
  ];
  for (const [action, call] of entries) {
    await gate.board('PUT', '/api/beings/tool-permissions', { beingId: agent.id, permissions: { [action]: 'denied' } });
    assert.equal(await result(call), 'Denied', action);
  }
});

test('a name that could never match is refused', async (t) => {
  const { gate } = await world(t);
  await assert.rejects(gate.addRule('Function', 'Bash(git push)', 'Denied'), /could never match/);
  await assert.rejects(gate.addRule('Function', 'mcp__', 'Denied'), /names no MCP tool/);
  await assert.rejects(gate.addRule('Function', 'WebFetch', 'Allowed'), /would have no effect/);
  await gate.addRule('Function', 'read_file', 'Allowed');
});
