import { join } from 'node:path';
import type { ClientDefinition } from '../connection/definition.ts';
import { jsonSwitch } from '../connection/off-switches.ts';

const NAME = 'assent';
const EXTENSION = `extensions/${NAME}`;

const withoutAssent = (names: unknown) =>
  Array.isArray(names) && names.includes(NAME) ? names.filter((name) => name !== NAME) : undefined;

export const GEMINI_CLI: ClientDefinition = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  program: 'gemini',
  movedFolder: ({ GEMINI_CLI_HOME }) => GEMINI_CLI_HOME && join(GEMINI_CLI_HOME, '.gemini'),
  folderName: '.gemini',
  // An untrusted folder skips the first and `--extensions` the second. Where both load, the hook runs once.
  hookFiles: ['settings.json', `${EXTENSION}/hooks/hooks.json`],
  ownFolder: {
    path: EXTENSION,
    files: {
      [`${EXTENSION}/gemini-extension.json`]: {
        name: NAME,
        version: '1.0.0',
        description: 'Asks Assent before each tool call',
      },
    },
  },
  events: ['BeforeTool'],
  handler: (command, seconds) => ({ name: NAME, type: 'command', command, timeout: seconds * 1000 }),
  ignoresFileThat: [],
  switchFiles: ['settings.json'],
  offSwitches: (file) => [
    ...jsonSwitch(file, ['hooksConfig', 'enabled'], (value) => (value === false ? true : undefined)),
    ...jsonSwitch(file, ['hooksConfig', 'disabled'], withoutAssent),
  ],
};
