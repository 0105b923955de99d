import type { Command } from 'commander';

export const AUDIT_COMMANDS: ((program: Command) => void)[] = [];
