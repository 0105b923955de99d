import type { Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import type { Decision } from '../../../shared/decision.ts';
import type { PermissionRequest } from '../../../shared/permission.ts';
import { print } from '../../output.ts';
import { runToken } from '../../run-token.ts';
import { gateAddress, isNotRunning, callGate, bearer } from '../../transport.ts';
import { exitWith, printVerdict, parseRequest, withRequestArguments, type RequestOptions } from './request.ts';

/** Agents may run this command, so it only uses an agent's key and a running gate. */
async function askAsAgent(route: 'check' | 'evaluate', body: PermissionRequest): Promise<Decision> {
  const key = runToken() ?? process.env.ASSENT_AGENT_KEY;
  if (!key?.trim())
    throw new Error(
      'Set ASSENT_AGENT_KEY to an agent\'s key. To see what would happen without one, use "assent explain".',
    );
  try {
    return await callGate(gateAddress(), API.permissions[route], { body, headers: bearer(key.trim()) });
  } catch (error) {
    if (!isNotRunning(error)) throw error;
    throw new Error('Assent is not running, so nothing is allowed. Ask the person to start it.', { cause: error });
  }
}

export function addCheckCommand(program: Command) {
  withRequestArguments(program.command('check'))
    .summary('Ask for permission as an agent')
    .description(
      'Asks for permission as the agent whose key is in ASSENT_AGENT_KEY, or as the run under "assent run",\nand waits for a person if need be. It does not run the command.',
    )
    .option('--why <text>', "the agent's own account, shown to the person as its claim")
    .option('--dry-run', 'ask nobody and record nothing')
    .addHelpText(
      'after',
      `
Examples:
  assent check "git push origin main" && git push origin main
  assent check -- rm -rf build
  assent check --type file --access read ~/notes.txt

Exit codes: 0 allowed, 1 denied, 2 failed, 3 a person would be asked (with --dry-run).`,
    )
    .action(async (words: string[], options: RequestOptions & { why?: string; dryRun?: boolean }) => {
      const request = { ...parseRequest(words, options), description: options.why };
      const decision = await askAsAgent(options.dryRun ? 'evaluate' : 'check', request);
      print(options, decision, printVerdict);
      exitWith(decision);
    });
}
