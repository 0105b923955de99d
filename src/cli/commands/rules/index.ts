import type { Command } from 'commander';
import { addCheckCommand } from './check.ts';
import { addExplainCommand } from './explain.ts';
import { addRulesCommand } from './rules.ts';

export const RULES_COMMANDS: ((program: Command) => void)[] = [addCheckCommand, addExplainCommand, addRulesCommand];
