import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '../../../main/store/private-file.ts';
import { API } from '../../../shared/api/index.ts';
import type { NewRun, Token } from '../../../shared/run.ts';
import { AssentError } from '../../../shared/errors.ts';
import { type GateAddress, callGate } from '../../transport.ts';

/** Timers pause while the machine sleeps, so the wall clock is polled at this interval. */
const POLL_MS = 1000;
/** A token expires by the gate's clock, which does not go back when the system clock does. */
const LONGEST_WAIT_MS = 5 * 60_000;
const RENEWAL_TIMEOUT_MS = 10_000;

/** Writes a run's header lines to a private file, and keeps the token in it fresh until `stop`. */
export function keepRunHeaders(run: NewRun, folder: string, gate: GateAddress, now = Date.now) {
  const file = join(folder, 'runs', `${run.id}.headers`);
  const stopping = new AbortController();
  let writtenAt: number;
  let renewAt: number;

  function write({ token, expiresAt }: Token) {
    writePrivateFile(file, `Authorization: Bearer ${token}\nX-Assent-Run-Id: ${run.id}\n`);
    writtenAt = now();
    renewAt = Math.min((writtenAt + Date.parse(expiresAt)) / 2, writtenAt + LONGEST_WAIT_MS);
  }

  async function renewIfDue() {
    if (now() >= writtenAt && now() < renewAt) return;
    [writtenAt, renewAt] = [-Infinity, Infinity];
    const signal = AbortSignal.any([stopping.signal, AbortSignal.timeout(RENEWAL_TIMEOUT_MS)]);
    try {
      const body = { renewalKey: run.renewalKey };
      const token = await callGate(gate, API.runs.renew, { params: { id: run.id }, body, signal });
      if (!stopping.signal.aborted) write(token);
    } catch (error) {
      // Retry unless the run has ended, since other errors (such as a restart) are temporary.
      if (!(error instanceof AssentError && error.code === 'unauthorized')) renewAt = 0;
    }
  }

  write(run);
  const timer = setInterval(() => void renewIfDue(), POLL_MS);
  return {
    file,
    stop() {
      clearInterval(timer);
      stopping.abort();
      rmSync(file, { force: true });
    },
  };
}
