// Gathers the distinct calls of the latest transcripts.
import { localizedOf } from '../../shared/errors.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { ScanReport } from '../../shared/scan.ts';
import type { Client } from '../clients/client.ts';
import type { PastCall } from '../clients/history.ts';
import { transcriptOf } from '../clients/transcript-tools.ts';
import type { Machine } from '../effects/machine.ts';
import { paced } from '../rules/pacing.ts';
import { replayedRequest } from './requests.ts';
import { SLICE_MS, readTranscript, type Transcript } from './transcripts.ts';

const MOST_CALLS = 50_000;

/** A request, however often it was made. */
export interface Call {
  client: Client;
  request: GateRequest;
  /** The transcript's path, as the hook would have been given it. */
  transcript?: string;
  times: number;
  sessions: Set<string | undefined>;
}

export type Collected = Pick<ScanReport, 'transcripts' | 'unreadCalls' | 'isCut' | 'skipped'> & { calls: Call[] };

/** `step` is called with each transcript's number, and may throw to stop. */
export async function collectCalls(
  found: readonly Transcript[],
  since: number,
  machine: Machine,
  step: (done: number) => void,
): Promise<Collected> {
  const [calls, seen] = [new Map<string, Call>(), new Set<string>()];
  const counts = { transcripts: 0, unreadCalls: 0, isCut: false, skipped: [] as Collected['skipped'] };

  async function add(client: Client, past: PastCall) {
    if (seen.has(past.id) || Date.parse(past.timestamp) < since) return;
    seen.add(past.id);
    const request = await replayedRequest(client, past, machine).catch(() => undefined);
    if (!request) return void counts.unreadCalls++;
    const key = JSON.stringify([client.id, { ...request, sessionId: undefined }]);
    const call = calls.get(key) ?? {
      client,
      request,
      transcript: transcriptOf(past.input),
      times: 0,
      sessions: new Set(),
    };
    call.times++;
    call.sessions.add(request.sessionId);
    calls.set(key, call);
  }

  for (const [done, transcript] of found.toSorted((a, b) => b.changedAt - a.changedAt).entries()) {
    if ((counts.isCut = seen.size >= MOST_CALLS)) break;
    step(done);
    const read = await readTranscript(transcript, since).catch(
      (error: unknown) => void counts.skipped.push({ file: transcript.file, cause: localizedOf(error) }),
    );
    if (read) counts.transcripts++;
    for await (const past of paced(read ?? [], SLICE_MS)) await add(transcript.client, past);
  }
  return { ...counts, calls: [...calls.values()] };
}
