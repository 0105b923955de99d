import { dataFolder } from '../../../../main/store/data-folder.ts';
import { isNotRunning, send } from '../../../transport.ts';
import type { Check } from './check.ts';

const PATIENCE_MS = 10_000;

/** Any reply will do, a refusal too. */
export async function isGateRunning(): Promise<boolean> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await (await send({ socket: dataFolder().socket }, { method: 'GET', path: '/api/clients', signal })).text();
    return true;
  } catch (error) {
    if (isNotRunning(error)) return false;
    throw error;
  }
}

export const GATE_CHECK: Check = {
  name: 'gate',
  run: async () => [
    (await isGateRunning())
      ? { status: 'pass', message: 'Assent is running.' }
      : {
          status: 'fail',
          message: 'Assent is not running, so connected agents are blocked.',
          advice: 'Start the app, or run "assent serve".',
        },
  ],
};
