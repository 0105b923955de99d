import type { ClientProfile } from '../profile.ts';

export const PROFILE: ClientProfile = {
  program: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  hasHarmlessHelp: true,
  mcpAddCommand: 'claude mcp add',

  secretNames: '.claude.json',
  tokenFiles: '.claude/settings*.json',
  onceOnlyPaths: `
    .claude/{settings*.json,hooks,shell-snapshots,session-env} .claude.json managed-settings.{json,d}
    claude~[0-9]{,.jso} etc/claude-code
  `,
  onceOnlyFolders: '.claude',
  windowsAdminFolder: 'claudecode',
  controlPaths: `
    .claude/{skills,agents,commands,plugins,workflows,routines,classifiers,output-styles,local}
    .claude/{scheduled_tasks.json,launch.json,daemon.json,loop.md} .claude-plugin
  `,
  loadedFromProject: ['.claude'],

  skillFolders: ['.claude/skills', '.claude/plugins'],
  plansFolder: '.claude/plans',

  variablePrefix: 'CLAUDE_',
  commandVariable: 'CLAUDE_CODE_SESSION_ID',
  channelVariables: ['CLAUDE_CODE_(MESSAGING_SOCKET|SSE_PORT)'],
  harmlessVariables: [String.raw`CLAUDE_CODE_(CHILD_SESSION|SESSION_\w+)`],

  tools: {
    shell: ['Bash', 'PowerShell', 'Monitor'],
    read: ['Read'],
    edit: ['Edit', 'MultiEdit', 'NotebookEdit'],
    write: ['Write'],
    list: ['Glob', 'LS'],
    search: ['Grep'],
    fetch: ['WebFetch'],
    mcpResource: ['ReadMcpResourceTool'],
    subagent: ['Agent', 'Task'],
    skill: ['Skill'],
    todo: ['TodoWrite'],
    question: ['AskUserQuestion'],
    webSearch: ['WebSearch'],
  },
  narrowerTools: ['PowerShell', 'Monitor', 'NotebookEdit', 'MultiEdit', 'LS'],
};
