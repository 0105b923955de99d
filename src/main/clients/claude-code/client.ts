import { HOOK_SPECIFIC_OUTPUT } from '../adapter.ts';
import type { Client } from '../client.ts';
import { blockingHandler, commandHandler, hookEntries } from '../connection/edits.ts';
import { jsonSwitch } from '../connection/off-switches.ts';
import { COPILOT_GUEST } from '../copilot-cli/guest.ts';
import { CURSOR_DENIAL, CURSOR_GUEST } from './cursor.ts';
import { HISTORY } from './history.ts';
import { claudeCodeHook } from './hook.ts';
import { IMPORTER } from './importer.ts';
import { OWN_FILES } from './own-files.ts';
import { PROFILE } from './profile.ts';
import { END_MATCHERS, PROGRESS_EVENTS, endOf } from './reports.ts';
import { CLAUDE_SANDBOX, withSandbox } from './sandbox.ts';
import { isSynced, OWN_MACHINE_PREFIX, SHELL_PREFIX, WRAPPER_TEST } from './shell-prefix.ts';

export const CLAUDE_CODE: Client = {
  id: 'claude-code',
  name: 'Claude Code',
  program: PROFILE.program,

  hook: withSandbox(claudeCodeHook),
  guests: [CURSOR_GUEST, COPILOT_GUEST],
  wrapperTest: WRAPPER_TEST,
  sandbox: CLAUDE_SANDBOX,
  endOf,
  progressEvents: PROGRESS_EVENTS,
  replyShapes: [HOOK_SPECIFIC_OUTPUT, { begins: '{"decision":"block"', ends: '}' }, CURSOR_DENIAL],
  // Without it Claude Code puts the hook's whole command before the reason.
  blockReply: '{"decision":"block","reason":"%s"}',
  runsHooksInSh: true,
  probe: { tool_name: 'TodoWrite' },

  history: HISTORY,
  importer: IMPORTER,
  permissionFiles: ['settings.json', 'settings.local.json'],

  homeFolder: '.claude',
  ownFiles: OWN_FILES,
  projectFolder: '.claude',
  movedFolder: (env) => env.CLAUDE_CONFIG_DIR,
  edits: [
    hookEntries('settings.json', {
      events: ['PreToolUse', 'PermissionRequest', 'UserPromptExpansion'],
      handler: blockingHandler,
      reports: {
        ends: END_MATCHERS,
        progress: PROGRESS_EVENTS,
        handler: commandHandler,
      },
      hasShellField: true,
      ignoresFileThat: ['has_comments'],
    }),
    SHELL_PREFIX,
    OWN_MACHINE_PREFIX,
  ],
  isSynced,
  switchFiles: ['settings.json', 'settings.local.json'],
  offSwitches: (file) => jsonSwitch(file, ['disableAllHooks'], (value) => (value === true ? false : undefined)),
};
