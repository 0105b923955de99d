import { readClockMark } from '../../../main/store/clock-mark.ts';
import { API } from '../../../shared/api/index.ts';
import { send, prepare } from '../../transport.ts';
import type { RemoteGate } from '../team/enrol.ts';
import { orPass, type Check, type Remark } from './check.ts';
import { TIMEOUT_MS, currentDeployment, fromDatabase, remoteGates, severity } from './facts.ts';

const TOLERANCE_MS = 60_000;
const advice = 'Set the clock, and turn on network time.';
const minutes = (ms: number) => `${Math.round(Math.abs(ms) / 60_000)} min`;

/** Ignores a gate that does not answer, which the gate check reports. */
async function skewFrom(gate: RemoteGate): Promise<Remark[]> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const reply = await send(gate, prepare(API.instance.status, { signal })).catch(() => undefined);
  await reply?.text();
  const skew = Date.parse(reply?.headers.get('date') ?? '') - Date.now();
  const message = `This machine's clock and that of ${gate.url} are ${minutes(skew)} apart, so run tokens may lapse.`;
  return Math.abs(skew) > TOLERANCE_MS ? [{ status: 'warn', message, advice }] : [];
}

export const CLOCK_CHECK: Check = {
  name: 'clock',
  async run() {
    const remarks = (await Promise.all(remoteGates().map(skewFrom))).flat();
    const setback = (fromDatabase(readClockMark)?.time ?? 0) - Date.now();
    if (setback > TOLERANCE_MS) {
      const message = `The clock is ${minutes(setback)} behind a time that Assent has already seen.`;
      remarks.push({ status: severity(await currentDeployment()), message, advice });
    }
    return orPass(remarks, 'The clock shows no sign of being wrong.');
  },
};
