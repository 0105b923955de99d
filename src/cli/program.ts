import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../shared/errors.ts';
import { ACCESS_COMMANDS } from './commands/access/index.ts';
import { AUDIT_COMMANDS } from './commands/audit/index.ts';
import { BACKUP_COMMANDS } from './commands/backup.ts';
import { CLIENTS_COMMANDS } from './commands/clients/index.ts';
import { CONSOLE_COMMANDS } from './commands/console/index.ts';
import { addDoctorCommand } from './commands/doctor/command.ts';
import { MCP_COMMANDS } from './commands/mcp/index.ts';
import { RULES_COMMANDS } from './commands/rules/index.ts';
import { addServeCommand } from './commands/serve.ts';
import { TEAM_COMMANDS } from './commands/team/index.ts';
import { EXIT } from './output.ts';

const COMMANDS = [
  addServeCommand,
  ...CLIENTS_COMMANDS,
  ...CONSOLE_COMMANDS,
  ...RULES_COMMANDS,
  ...AUDIT_COMMANDS,
  ...MCP_COMMANDS,
  addDoctorCommand,
  ...BACKUP_COMMANDS,
  ...ACCESS_COMMANDS,
  ...TEAM_COMMANDS,
];

export async function runProgram(argv: string[]) {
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
  for (const add of COMMANDS) add(program);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) console.error(`assent: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.failed;
  }
}
