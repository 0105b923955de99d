import { HOOK_SPECIFIC_OUTPUT } from '../adapter.ts';
import { endReader } from '../call-end.ts';
import type { Client } from '../client.ts';
import { hookEntries } from '../connection/edits.ts';
import { CONFIG_FILE, HOOKS_FILE, offSwitches } from './config.ts';
import { codexHook } from './hook.ts';
import { withSandbox } from './sandbox.ts';
import { CODEX_TRUST } from './trust.ts';

export const CODEX: Client = {
  id: 'codex',
  name: 'Codex',
  program: 'codex',

  hook: withSandbox(codexHook),
  endOf: endReader(['PostToolUse']),
  replyShapes: [HOOK_SPECIFIC_OUTPUT],
  probe: { tool_name: 'update_plan' },

  homeFolder: '.codex',
  projectFolder: '.codex',
  movedFolder: (env) => env.CODEX_HOME,
  edits: [
    hookEntries(HOOKS_FILE, {
      events: ['PreToolUse', 'PermissionRequest'],
      handler: ({ command, seconds }) => ({ type: 'command', command, timeout: seconds, onFailure: 'block' }),
      ends: {
        needsTrust: true,
        events: ['PostToolUse'],
        tools: ['Bash', 'apply_patch', 'mcp__.*'],
        handler: (command) => ({ type: 'command', command, timeout: 10 }),
      },
      ignoresFileThat: ['has_comments', 'has_bom'],
    }),
  ],
  switchFiles: [CONFIG_FILE],
  offSwitches,
  trust: CODEX_TRUST,
};
