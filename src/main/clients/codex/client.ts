import { resultOfExit } from '../../sessions/steps.ts';
import { HOOK_SPECIFIC_OUTPUT } from '../adapter.ts';
import { endReader, exitCodeIn } from '../call-end.ts';
import type { Client } from '../client.ts';
import { blockingHandler, commandHandler, hookEntries } from '../connection/edits.ts';
import type { ProgressEvents } from '../progress.ts';
import { CONFIG_FILE, HOOKS_FILE, offSwitches } from './config.ts';
import { HISTORY } from './history.ts';
import { codexHook } from './hook.ts';
import { IMPORTER } from './importer.ts';
import { OWN_FILES } from './own-files.ts';
import { PROFILE } from './profile.ts';
import { CODEX_SANDBOX, withSandbox } from './sandbox.ts';
import { CODEX_TRUST } from './trust.ts';
import { OWN_RULE_FILES, WRAPPER_RULE } from './wrapper-rule.ts';

const PROGRESS_EVENTS: ProgressEvents = { UserPromptSubmit: 'prompt', Stop: 'turn_end', SessionEnd: 'session_end' };

export const CODEX: Client = {
  id: 'codex',
  name: 'Codex',
  program: PROFILE.program,

  hook: withSandbox(codexHook),
  sandbox: CODEX_SANDBOX,
  // Of a command it reports the output, but not the exit code.
  endOf: endReader(['PostToolUse'], ({ tool_name, tool_response }) => {
    const exitCode = tool_name === 'apply_patch' ? exitCodeIn(tool_response, /^Exit code: (\d{1,3})\b/) : undefined;
    return { result: exitCode === undefined ? undefined : resultOfExit(exitCode) };
  }),
  progressEvents: PROGRESS_EVENTS,
  replyShapes: [HOOK_SPECIFIC_OUTPUT],
  probe: { tool_name: 'update_plan' },

  history: HISTORY,
  importer: IMPORTER,
  permissionFiles: [OWN_RULE_FILES],

  homeFolder: '.codex',
  ownFiles: OWN_FILES,
  projectFolder: '.codex',
  movedFolder: (env) => env.CODEX_HOME,
  edits: [
    hookEntries(HOOKS_FILE, {
      events: ['PreToolUse', 'PermissionRequest'],
      handler: blockingHandler,
      needsTrust: true,
      reports: {
        ends: { PostToolUse: 'Bash|apply_patch|mcp__.*' },
        progress: PROGRESS_EVENTS,
        handler: commandHandler,
      },
      ignoresFileThat: ['has_comments', 'has_bom'],
    }),
    WRAPPER_RULE,
  ],
  switchFiles: [CONFIG_FILE],
  offSwitches,
  trust: CODEX_TRUST,
};
