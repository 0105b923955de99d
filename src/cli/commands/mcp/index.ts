import type { Command } from 'commander';

export const MCP_COMMANDS: ((program: Command) => void)[] = [];
