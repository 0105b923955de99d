import type { Command } from 'commander';

export const CLIENTS_COMMANDS: ((program: Command) => void)[] = [];
