import { join } from 'node:path';
import { msg } from '../../../shared/messages/index.ts';
import { HOOK_SPECIFIC_OUTPUT } from '../adapter.ts';
import { endReader } from '../call-end.ts';
import type { Client } from '../client.ts';
import { hookEntries, wholeFile } from '../connection/edits.ts';
import { jsonSwitch } from '../connection/off-switches.ts';
import { CHANGING_TOOLS, callIdOf } from './call-id.ts';
import { HISTORY } from './history.ts';
import { geminiCliHook } from './hook.ts';
import { IMPORTER } from './importer.ts';
import { OWN_FILES } from './own-files.ts';
import { PROFILE } from './profile.ts';
import { PROGRESS_EVENTS, resultOf } from './reports.ts';
import { GEMINI_SANDBOX, withSandbox } from './sandbox.ts';

const NAME = 'assent';
const EXTENSION = `extensions/${NAME}`;
const MANIFEST = { name: NAME, version: '1.0.0', description: 'Asks Assent before each tool call' };

const hooksIn = (file: string) =>
  hookEntries(file, {
    events: ['BeforeTool'],
    handler: ({ command, seconds }) => ({ name: NAME, type: 'command', command, timeout: seconds * 1000 }),
    reports: {
      ends: { AfterTool: CHANGING_TOOLS.join('|') },
      progress: PROGRESS_EVENTS,
      handler: (command, seconds) => ({ name: `${NAME}-report`, type: 'command', command, timeout: seconds * 1000 }),
    },
  });

const withoutAssent = (names: unknown) =>
  Array.isArray(names) && names.includes(NAME) ? names.filter((name) => name !== NAME) : undefined;

export const GEMINI_CLI: Client = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  program: PROFILE.program,
  notice: msg('client.gemini-cli.notice'),

  hook: withSandbox(geminiCliHook),
  sandbox: GEMINI_SANDBOX,
  endOf: endReader(['AfterTool'], (input) => ({
    callId: callIdOf(input),
    isBackground: input.tool_input.is_background === true,
    result: resultOf(input),
  })),
  progressEvents: PROGRESS_EVENTS,
  replyShapes: [{ begins: '{"decision":"', ends: '}' }, HOOK_SPECIFIC_OUTPUT],
  probe: { tool_name: 'write_todos' },

  history: HISTORY,
  importer: IMPORTER,
  permissionFiles: ['policies/*.toml'],

  homeFolder: '.gemini',
  ownFiles: OWN_FILES,
  projectFolder: '.gemini',
  movedFolder: ({ GEMINI_CLI_HOME }) => GEMINI_CLI_HOME && join(GEMINI_CLI_HOME, '.gemini'),
  // An untrusted folder skips the settings, and `--extensions` the extension. Where both load, the hook runs once.
  edits: [
    hooksIn('settings.json'),
    wholeFile(`${EXTENSION}/gemini-extension.json`, () => `${JSON.stringify(MANIFEST, null, 2)}\n`),
    hooksIn(`${EXTENSION}/hooks/hooks.json`),
  ],
  ownFolder: EXTENSION,
  switchFiles: ['settings.json'],
  offSwitches: (file) => [
    ...jsonSwitch(file, ['hooksConfig', 'enabled'], (value) => (value === false ? true : undefined)),
    ...jsonSwitch(file, ['hooksConfig', 'disabled'], withoutAssent),
  ],
};
