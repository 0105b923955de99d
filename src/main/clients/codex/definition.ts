import type { ClientDefinition } from '../connection/definition.ts';
import { CONFIG_FILE, EVENTS, HOOKS_FILE, offSwitches } from './config.ts';
import { CODEX_TRUST } from './trust.ts';

export const CODEX: ClientDefinition = {
  id: 'codex',
  name: 'Codex',
  program: 'codex',
  movedFolder: (env) => env.CODEX_HOME,
  folderName: '.codex',
  hookFiles: [HOOKS_FILE],
  events: Object.keys(EVENTS),
  handler: (command, timeout) => ({ type: 'command', command, timeout, onFailure: 'block' }),
  ignoresFileThat: ['has_comments', 'has_bom'],
  switchFiles: [CONFIG_FILE],
  offSwitches,
  trust: CODEX_TRUST,
};
