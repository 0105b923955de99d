import type { Command } from 'commander';
import { MCP_PATIENCE_MS, ServerName } from '../../../shared/gateway.ts';
import { parseInput } from '../../../shared/input.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { confinedProgram, withConfineOptions, type ConfineOptions } from '../confine-options.ts';
import { nameFromCommand } from './server-command.ts';

const LONGEST_WAIT = LIMITS.awayHours * 3600;

function patienceOf(wait: string): number {
  const seconds = /^\d+$/.test(wait) ? Number(wait) : 0;
  if (seconds < 1 || seconds > LONGEST_WAIT)
    throw new Error(`--wait is a whole number of seconds from 1 to ${LONGEST_WAIT}.`);
  return seconds * 1000;
}

const CONFINE = 'run the server in the sandbox, with only the folders and variables that you give it';

export function addMcpCommand(program: Command) {
  const mcp = program.command('mcp').description('Put the gate in front of an MCP server');
  withConfineOptions(mcp.command('add'), CONFINE)
    .description("Make a key for a server's gateway, and print the configuration for your client")
    .usage('[options] <name> [-- server...]')
    .argument('<name>', 'the name of the server, in rules and in your client')
    .argument('[server...]', 'the command that starts the server')
    .option('--json', 'print only the configuration')
    .action(async (name: string, command: string[], options: ConfineOptions & { json?: boolean }) => {
      if (options.confine && command.length === 0) throw new Error('--confine needs the command of the server.');
      const { add } = await import('./add.ts');
      await add(parseInput(ServerName, name), command, options, confinedProgram(command, options));
    });
  withConfineOptions(mcp.command('wrap'), CONFINE)
    .description('Run a stdio MCP server, letting through only the tool calls that Assent allows')
    .usage('[options] -- <server...>')
    .argument('<server...>', 'the command that starts the server')
    .option('--name <name>', 'the name given to "assent mcp add" (default: taken from the command)')
    .option('--wait <seconds>', 'the longest that a call waits for a person', String(MCP_PATIENCE_MS / 1000))
    .passThroughOptions()
    .action(async (command: string[], options: ConfineOptions & { name?: string; wait: string }) => {
      const name = options.name ?? nameFromCommand(command);
      if (name === undefined) throw new Error('Name the server with --name.');
      const { wrap } = await import('./wrap.ts');
      process.exitCode = await wrap(
        parseInput(ServerName, name),
        command,
        patienceOf(options.wait),
        confinedProgram(command, options),
      );
    });
}
