import type { ClientDefinition } from '../connection/definition.ts';
import { jsonSwitch } from '../connection/off-switches.ts';

export const CLAUDE_CODE: ClientDefinition = {
  id: 'claude-code',
  name: 'Claude Code',
  program: 'claude',
  movedFolder: (env) => env.CLAUDE_CONFIG_DIR,
  folderName: '.claude',
  hookFiles: ['settings.json'],
  events: ['PreToolUse', 'PermissionRequest'],
  handler: (command, timeout) => ({ type: 'command', command, timeout, onFailure: 'block' }),
  ignoresFileThat: ['has_comments'],
  switchFiles: ['settings.json', 'settings.local.json'],
  offSwitches: (file) => jsonSwitch(file, ['disableAllHooks'], (value) => (value === true ? false : undefined)),
};
