import type { Client } from '../client.ts';
import { HISTORY } from './history.ts';
import { ALLOW_TEST, copilotCliHook } from './hook.ts';
import { IMPORTER } from './importer.ts';
import { BLOCK_REPLY, HOOKS_FILE, offSwitches } from './hooks-file.ts';
import { readInput } from './input.ts';
import { OWN_FILES } from './own-files.ts';
import { PROFILE } from './profile.ts';
import { PROGRESS_EVENTS, endOf } from './reports.ts';
import { COPILOT_SANDBOX } from './sandbox.ts';
import { HOME_FOLDER, PROJECT_FOLDER, USER_FILES } from './settings.ts';

export const COPILOT_CLI: Client = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  program: PROFILE.program,

  readInput,
  hook: copilotCliHook,
  allowTest: ALLOW_TEST,
  sandbox: COPILOT_SANDBOX,
  endOf,
  progressEvents: PROGRESS_EVENTS,
  replyShapes: [
    { begins: '{"permissionDecision":"', ends: '}' },
    { begins: '{"modifiedArgs":{', ends: '}}' },
  ],
  blockReply: BLOCK_REPLY,
  probe: { tool_name: 'list_agents' },

  history: HISTORY,
  importer: IMPORTER,
  permissionFiles: ['permissions-config.json', 'settings.json', 'settings.local.json'],

  homeFolder: HOME_FOLDER,
  ownFiles: OWN_FILES,
  projectFolder: PROJECT_FOLDER,
  movedFolder: (env) => env.COPILOT_HOME,
  edits: [HOOKS_FILE],
  switchFiles: [...USER_FILES, 'settings.local.json'],
  borrowedSwitchFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  offSwitches,
};
