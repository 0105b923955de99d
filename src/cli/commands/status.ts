import type { Command } from 'commander';
import { API } from '../../shared/api/index.ts';
import type { Status } from '../../shared/status.ts';
import { jsonCommand, type JsonOption } from '../json-option.ts';
import { EXIT, print } from '../output.ts';
import { gateAddress, isNotRunning, callGate } from '../transport.ts';

const TIMEOUT_MS = 10_000;

async function readStatus(): Promise<Status> {
  const url = process.env.ASSENT_URL;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    return { url, ...(await callGate(gateAddress(), API.instance.status, { signal })) };
  } catch (cause) {
    if (isNotRunning(cause)) return { running: false };
    throw signal.aborted ? new Error('Assent took the call but does not answer. Restart it.', { cause }) : cause;
  }
}

function describe({ running, url, storageFault, denyAll, away, waiting, missed }: Status) {
  if (!running) return console.log('Assent is not running. Open the app, or run "assent serve".');
  console.log(url ? `Assent is running at ${url}` : 'Assent is running, on its socket only.');
  if (storageFault) console.log(storageFault);
  if (waiting !== undefined) console.log(`Approvals: ${waiting} waiting, ${missed} missed.`);
  if (away) console.log('Away is on, so questions wait for hours. Run "assent away off" to end that.');
  if (denyAll) console.log('It is denying every request. Run "assent resume" to end that.');
}

export function addStatusCommand(program: Command) {
  jsonCommand(program, 'status', 'Say whether the gate runs, and how many questions wait')
    .addHelpText('after', '\nNeeds no key and no confirmation. Exits 0 if the gate runs, and 2 if it does not.')
    .action(async (options: JsonOption) => {
      const status = await readStatus();
      print(options, status, describe);
      if (!status.running) process.exitCode = EXIT.failed;
    });
}
