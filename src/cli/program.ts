import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../shared/errors.ts';
import { addCompaniesCommand, addMembersCommand, addGrantsCommand } from './commands/access/companies.ts';
import { addBoardKeysCommand, addKeysCommand } from './commands/access/keys.ts';
import { addLoginCommands } from './commands/access/login.ts';
import { addPrivateCommand } from './commands/access/private.ts';
import { addRunCommand, addRunsCommand } from './commands/access/run.ts';
import { addTasksCommand } from './commands/access/tasks.ts';
import { addAgentsCommand } from './commands/agents.ts';
import { addApprovalsCommand } from './commands/approvals.ts';
import { addAuditCommand } from './commands/audit/command.ts';
import { addAwayCommand } from './commands/away.ts';
import { addBackupCommand, addRestoreCommand } from './commands/backup.ts';
import { addConnectCommands } from './commands/clients/connect.ts';
import { addDoctorCommand } from './commands/doctor/command.ts';
import { addMcpCommand } from './commands/mcp/command.ts';
import { addPauseCommands } from './commands/pause.ts';
import { addProjectsCommand } from './commands/projects.ts';
import { addCheckCommand } from './commands/rules/check.ts';
import { addExplainCommand } from './commands/rules/explain.ts';
import { addRulesCommand } from './commands/rules/rules.ts';
import { addSandboxCommand } from './commands/sandbox.ts';
import { addScanCommand } from './commands/scan.ts';
import { addServeCommand } from './commands/serve.ts';
import { addSessionsCommand } from './commands/sessions.ts';
import { addStatusCommand } from './commands/status.ts';
import { addJoinCommand } from './commands/team/enrol.ts';
import { addModeCommand } from './commands/team/mode.ts';
import { addInviteCommand, addRequestsCommand, addPeopleCommand } from './commands/team/people.ts';
import { addUndoCommand } from './commands/undo.ts';
import { addWatchCommand } from './commands/watch/command.ts';
import { EXIT } from './output.ts';

// Each list is in the order of the help.
const EVERYDAY_COMMANDS = [
  addServeCommand,
  addConnectCommands,
  addScanCommand,
  addStatusCommand,
  addApprovalsCommand,
  addSessionsCommand,
  addWatchCommand,
  addAwayCommand,
  addPauseCommands,
  addAgentsCommand,
  addProjectsCommand,
  addSandboxCommand,
  addCheckCommand,
  addExplainCommand,
  addRulesCommand,
  addAuditCommand,
  addUndoCommand,
  addMcpCommand,
  addDoctorCommand,
  addBackupCommand,
  addRestoreCommand,
  addLoginCommands,
  addBoardKeysCommand,
  addRunCommand,
  addRunsCommand,
];

const TEAM_COMMANDS = [
  addTasksCommand,
  addKeysCommand,
  addCompaniesCommand,
  addMembersCommand,
  addGrantsCommand,
  addPrivateCommand,
  addModeCommand,
  addInviteCommand,
  addRequestsCommand,
  addPeopleCommand,
  addJoinCommand,
];

export async function runProgram(argv: string[]) {
  // A reader such as `head` may stop before the output does.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  const program = new Command('assent')
    .description('The approval gate for local AI agents.')
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for usage.')
    .exitOverride()
    .addHelpText(
      'after',
      `
Environment:
  ASSENT_HOME       the data folder (default: ~/.assent)
  ASSENT_BOARD_KEY  a board key; without one, a person confirms each command in Assent
  ASSENT_URL        a gate on another machine
  ASSENT_CA         the file of the private authority that its certificate comes from

Exit codes: 0 done or allowed, 1 denied, 2 failed or misused, 3 a person would be asked.`,
    );
  for (const add of EVERYDAY_COMMANDS) add(program);
  program.commandsGroup('For scopes and teams; working alone you need none of these:');
  for (const add of TEAM_COMMANDS) add(program);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) console.error(`assent: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.failed;
  }
}
