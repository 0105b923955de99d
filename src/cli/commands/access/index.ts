import type { Command } from 'commander';

export const ACCESS_COMMANDS: ((program: Command) => void)[] = [];
