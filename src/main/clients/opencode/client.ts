import { join } from 'node:path';
import { z } from 'zod';
import { msg } from '../../../shared/messages/index.ts';
import { resultOfExit } from '../../sessions/steps.ts';
import { endReader, type EndInput } from '../call-end.ts';
import type { Client } from '../client.ts';
import { HISTORY } from './history.ts';
import { SHELL_TOOL, opencodeHook } from './hook.ts';
import { IMPORTER } from './importer.ts';
import { OWN_FILES } from './own-files.ts';
import { PLUGIN_FILE } from './plugin-file.ts';
import { PROFILE } from './profile.ts';

const End = z.object({ error: z.enum(['failed', 'interrupted']).optional(), exit_code: z.int().nullish() });

function resultOf(input: EndInput) {
  const { error, exit_code: code = 0 } = End.safeParse(input).data ?? { error: 'failed' as const };
  return error ? { outcome: error } : resultOfExit(code ?? undefined);
}

export const OPENCODE: Client = {
  id: 'opencode',
  name: 'opencode',
  program: PROFILE.program,
  notice: msg('client.opencode.notice'),

  hook: opencodeHook,
  // Nothing in its settings can undo the wrapping, since the plugin locks a call's arguments once they are judged.
  sandbox: { shellTool: SHELL_TOOL, obstacle: () => undefined },
  endOf: endReader(['tool.execute.after'], (input) => ({ result: resultOf(input) })),
  progressEvents: { 'chat.message': 'prompt', 'session.idle': 'turn_end', dispose: 'session_end' },
  replyShapes: [{ begins: '{"decision":"', ends: '}' }],
  probe: { tool_name: 'todowrite', cwd: '/' },

  history: HISTORY,
  importer: IMPORTER,
  permissionFiles: ['{config.json,opencode.json,opencode.jsonc}'],
  topPermissionFiles: ['opencode.{json,jsonc}'],

  homeFolder: '.config/opencode',
  dataFolder: {
    homeFolder: '.local/share/opencode',
    movedFolder: ({ XDG_DATA_HOME }) => XDG_DATA_HOME && join(XDG_DATA_HOME, 'opencode'),
  },
  ownFiles: OWN_FILES,
  projectFolder: '.opencode',
  movedFolder: ({ XDG_CONFIG_HOME }) => XDG_CONFIG_HOME && join(XDG_CONFIG_HOME, 'opencode'),
  edits: [PLUGIN_FILE],
  switchFiles: [],
  offSwitches: () => [],
};
