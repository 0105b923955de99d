// Turns a past call into the request that its client's hook would make of it today.
import { denial, type Decision } from '../../shared/decision.ts';
import { msg } from '../../shared/messages/index.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { HookContext } from '../clients/adapter.ts';
import type { Client } from '../clients/client.ts';
import type { PastCall } from '../clients/history.ts';
import { LOCAL_FILES } from '../clients/local-files.ts';
import type { Machine } from '../effects/machine.ts';

/** Returned to the hook, so that it stops before it prepares a command. */
const STOP: Decision = denial('chain', 'cancelled', msg('decision.cancelled'));

function neverLaunched(): never {
  throw new Error('A past call is never launched.');
}

/** Throws for a call that the hook cannot read. What was written to a file is dropped, since no verdict depends on it. */
export async function replayedRequest(client: Client, { input, isLaunched }: PastCall, machine: Machine) {
  const asked: GateRequest[] = [];
  const context: HookContext = {
    ask: (request) => Promise.resolve((asked.push(request), STOP)),
    evaluate: () => Promise.resolve(STOP),
    firstAnswers: { keep() {}, take: () => undefined },
    machine,
    files: LOCAL_FILES,
    wrapper: { session: '', expect: neverLaunched, commandLine: neverLaunched },
  };
  await client.hook(input, context);
  return asked.map(({ changes, details, claim, callId, mcpCall, ...request }): GateRequest => ({
    ...request,
    ...(isLaunched && { launcher: 'assent' }),
  }))[0];
}
