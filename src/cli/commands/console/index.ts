import { addAgentsCommand } from './agents.ts';
import { addApprovalsCommand } from './approvals.ts';
import { addPauseCommands } from './pause.ts';
import { addProjectsCommand } from './projects.ts';
import { addStatusCommand } from './status.ts';

export const CONSOLE_COMMANDS = [
  addStatusCommand,
  addApprovalsCommand,
  addPauseCommands,
  addAgentsCommand,
  addProjectsCommand,
];
