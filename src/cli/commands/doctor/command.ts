import type { Command } from 'commander';
import { messageOf } from '../../../shared/errors.ts';
import { jsonCommand, type JsonOption } from '../../json-option.ts';
import { EXIT, oneLine, print } from '../../output.ts';
import type { Check, Finding } from './check.ts';
import { CLIENT_CHECK } from './client-check.ts';
import { CLOCK_CHECK } from './clock-check.ts';
import { GATE_CHECK } from './gate-check.ts';
import { CONFIGURATION_CHECK, PORT_CHECK } from './network-checks.ts';
import { SANDBOX_CHECK } from './sandbox-check.ts';
import { SECRETS_CHECK } from './secrets-check.ts';
import { DATABASE_CHECK, FILE_MODES_CHECK } from './storage-checks.ts';

const CHECKS: Check[] = [
  GATE_CHECK,
  CONFIGURATION_CHECK,
  SECRETS_CHECK,
  FILE_MODES_CHECK,
  DATABASE_CHECK,
  PORT_CHECK,
  CLOCK_CHECK,
  SANDBOX_CHECK,
  CLIENT_CHECK,
];

interface Options extends JsonOption {
  repair?: boolean;
  yes?: boolean;
}

const failure = ({ name }: Check, what: string, error: unknown): Finding => ({
  check: name,
  status: 'fail',
  message: `The ${name} ${what} failed: ${messageOf(error)}`,
});

async function look(check: Check): Promise<Finding[]> {
  try {
    return (await check.run()).map((finding) => ({ check: check.name, ...finding }));
  } catch (error) {
    return [failure(check, 'check', error)];
  }
}

async function examine(check: Check, options: Options): Promise<Finding[]> {
  const findings = await look(check);
  const repairable = findings.filter((finding) => finding.repairable);
  if (!options.repair || !check.repair || repairable.length === 0) return findings;
  try {
    await check.repair(repairable, options);
  } catch (error) {
    return [failure(check, 'repair', error), ...(await look(check))];
  }
  return look(check);
}

export function addDoctorCommand(program: Command) {
  jsonCommand(program, 'doctor', 'Check the configuration, secrets, files, database, port, clock, sandbox and hooks')
    .option('--repair', 'put right what can be, then check again')
    .option('-y, --yes', "ask nothing, and let a client record Assent's hook as trusted")
    .action(async (options: Options) => {
      const checks: Finding[] = [];
      for (const check of CHECKS) checks.push(...(await examine(check, options)));
      const ok = checks.every(({ status }) => status !== 'fail');
      print(options, { ok, checks }, () => {
        for (const { status, message, advice } of checks)
          console.log(`${status}  ${oneLine(message)}${advice ? `\n      ${advice}` : ''}`);
      });
      process.exitCode = ok ? EXIT.ok : EXIT.failed;
    });
}
