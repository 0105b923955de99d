import { HOOK_SPECIFIC_OUTPUT } from '../adapter.ts';
import { endReader } from '../call-end.ts';
import type { Client } from '../client.ts';
import { hookEntries } from '../connection/edits.ts';
import { jsonSwitch } from '../connection/off-switches.ts';
import { claudeCodeHook } from './hook.ts';
import { SHELL_PREFIX, withSandbox, WRAPPER_TEST } from './sandbox.ts';

const END_EVENTS = ['PostToolUse', 'PostToolUseFailure'];
const CHANGING_TOOLS = [
  'Bash',
  'PowerShell',
  'Monitor',
  'Write',
  'Edit',
  'MultiEdit',
  'NotebookEdit',
  'Skill',
  'mcp__.*',
];

export const CLAUDE_CODE: Client = {
  id: 'claude-code',
  name: 'Claude Code',
  program: 'claude',

  hook: withSandbox(claudeCodeHook),
  wrapperTest: WRAPPER_TEST,
  endOf: endReader(END_EVENTS, ({ tool_name, tool_input, tool_response }) => ({
    isBackground: tool_name === 'Monitor' || Boolean(tool_input.run_in_background ?? tool_response?.backgroundTaskId),
  })),
  replyShapes: [HOOK_SPECIFIC_OUTPUT, { begins: '{"decision":"block"', ends: '}' }],
  probe: { tool_name: 'TodoWrite' },

  homeFolder: '.claude',
  projectFolder: '.claude',
  movedFolder: (env) => env.CLAUDE_CONFIG_DIR,
  edits: [
    hookEntries('settings.json', {
      events: ['PreToolUse', 'PermissionRequest', 'UserPromptExpansion'],
      handler: ({ command, seconds }) => ({ type: 'command', command, timeout: seconds, onFailure: 'block' }),
      ends: {
        events: END_EVENTS,
        tools: CHANGING_TOOLS,
        handler: (command) => ({ type: 'command', command, timeout: 10 }),
      },
      ignoresFileThat: ['has_comments'],
    }),
    SHELL_PREFIX,
  ],
  switchFiles: ['settings.json', 'settings.local.json'],
  offSwitches: (file) => jsonSwitch(file, ['disableAllHooks'], (value) => (value === true ? false : undefined)),
};
