import type { Command } from 'commander';
import { addCompaniesCommand, addGrantsCommand, addMembersCommand } from './companies.ts';
import { addBoardKeysCommand, addKeysCommand } from './keys.ts';
import { addLoginCommands } from './login.ts';
import { addPrivateCommand } from './private.ts';
import { addRunCommand, addRunsCommand } from './run.ts';
import { addTasksCommand } from './tasks.ts';

export const ACCESS_COMMANDS = [
  addLoginCommands,
  addBoardKeysCommand,
  addRunCommand,
  addRunsCommand,
  (program: Command) => void program.commandsGroup('For scopes and teams; working alone you need none of these:'),
  addTasksCommand,
  addKeysCommand,
  addCompaniesCommand,
  addMembersCommand,
  addGrantsCommand,
  addPrivateCommand,
];
