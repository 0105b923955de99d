import type { Command } from 'commander';
import { messageOf } from '../../../../shared/errors.ts';
import { EXIT, oneLine, print } from '../../../output.ts';
import type { Check, Finding } from './check.ts';
import { CLIENT_CHECK } from './client-check.ts';
import { GATE_CHECK } from './gate-check.ts';

const CHECKS: Check[] = [GATE_CHECK, CLIENT_CHECK];

interface Options {
  repair?: boolean;
  yes?: boolean;
  json?: boolean;
}

const failure = ({ name }: Check, what: string, error: unknown): Finding => ({
  check: name,
  status: 'fail',
  message: `The ${name} ${what} failed: ${messageOf(error)}`,
});

const look = (check: Check): Promise<Finding[]> =>
  check.run().then(
    (findings) => findings.map((finding) => ({ check: check.name, ...finding })),
    (error: unknown) => [failure(check, 'check', error)],
  );

async function examine(check: Check, options: Options): Promise<Finding[]> {
  const findings = await look(check);
  const repairable = findings.filter((finding) => finding.repairable);
  if (!options.repair || !check.repair || repairable.length === 0) return findings;
  const failures = await check.repair(repairable, options).then(
    () => [],
    (error: unknown) => [failure(check, 'repair', error)],
  );
  return [...failures, ...(await look(check))];
}

export function addDoctorCommand(program: Command) {
  program
    .command('doctor')
    .description('Check that Assent is running and that connected agents reach it')
    .option('--repair', 'put right what can be, then check again')
    .option('-y, --yes', "ask nothing, and agree to Codex trusting Assent's hook")
    .option('--json', 'print JSON')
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
