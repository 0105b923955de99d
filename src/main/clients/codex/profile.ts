import type { ClientProfile } from '../profile.ts';

export const PROFILE: ClientProfile = {
  program: 'codex',
  npmPackage: '@openai/codex',
  hasHarmlessHelp: true,
  mcpAddCommand: 'codex mcp add',

  secretPaths: '.codex/auth.json',
  tokenFiles: '.codex/{,*.}config.toml',
  onceOnlyPaths: `
    .codex/{config.toml,*.config.toml,hooks.json,hooks,rules,shell_snapshots,.env} codex~[0-9]{,.jso} etc/codex
  `,
  onceOnlyFolders: '.codex',
  windowsAdminFolder: 'openai/codex',
  controlPaths: '.codex/{skills,agents,prompts,plugins} .codex-plugin',
  loadedFromProject: ['.codex'],

  skillFolders: ['.codex/skills'],

  variablePrefix: 'CODEX_',
  commandVariable: 'CODEX_THREAD_ID',

  tools: {
    shell: ['shell', 'shell_command', 'exec_command', 'write_stdin'],
    read: ['view_image'],
    edit: ['apply_patch'],
    write: ['apply_patch'],
    mcpResource: ['read_mcp_resource'],
    subagent: ['spawn_agent'],
    todo: ['update_plan'],
    question: ['request_user_input'],
    webSearch: ['web_search'],
  },
  narrowerTools: ['write_stdin', 'view_image'],
};
