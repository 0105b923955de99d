import { addCompaniesCommand, addGrantsCommand, addMembersCommand } from './companies.ts';
import { addKeysCommand } from './keys.ts';
import { addLoginCommands } from './login.ts';
import { addPrivateCommand } from './private.ts';
import { addRunCommand, addRunsCommand } from './run.ts';
import { addTasksCommand } from './tasks.ts';

export const ACCESS_COMMANDS = [
  addLoginCommands,
  addRunCommand,
  addRunsCommand,
  addTasksCommand,
  addKeysCommand,
  addCompaniesCommand,
  addMembersCommand,
  addGrantsCommand,
  addPrivateCommand,
];
