import type { Command } from 'commander';

export const RULES_COMMANDS: ((program: Command) => void)[] = [];
