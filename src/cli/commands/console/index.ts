import type { Command } from 'commander';

export const CONSOLE_COMMANDS: ((program: Command) => void)[] = [];
