import { z } from 'zod';
import type { GateLink } from '../../../main/mcp/relay/call-checker.ts';
import { API } from '../../../shared/api/index.ts';
import { AssentError, messageOf } from '../../../shared/errors.ts';
import { parseInput } from '../../../shared/input.ts';
import { replyOf } from '../../../shared/reply.ts';
import { gateAddress, isNotRunning, send } from '../../transport.ts';

const Token = z.object({ token: z.string(), expiresAt: z.iso.datetime({ offset: true }) });

async function post(path: string, credential: string, body: unknown, signal?: AbortSignal): Promise<unknown> {
  const headers = { authorization: `Bearer ${credential}` };
  const reply = await send(gateAddress(), { method: 'POST', path, body, headers, signal });
  return replyOf(reply);
}

export const isUnauthorized = (error: unknown) => error instanceof AssentError && error.code === 'unauthorized';

export const fetchToken = async (credential: string, signal?: AbortSignal) =>
  parseInput(Token, await post(API.keys.gatewayToken.path, credential, {}, signal));

/** What the model is told when the gate could not be asked. */
export function explainFailure(error: unknown, server: string): string {
  if (isNotRunning(error)) return 'Assent is not running, so this call is denied. Ask the person to start it.';
  if (isUnauthorized(error))
    return `Assent no longer accepts this gateway's credential, so this call is denied. Ask the person to run "assent mcp add ${server}".`;
  return `Assent could not judge this call, so it is denied: ${messageOf(error)}`;
}

/** Calls the gate under a gateway token that will outlast a wait of `waitMs`. */
export function gateLink(credential: () => string, waitMs: number): GateLink {
  let held: z.infer<typeof Token> | undefined;
  return async (path, body, signal) => {
    if (held && Date.parse(held.expiresAt) > Date.now() + waitMs) {
      try {
        return await post(path, held.token, body, signal);
      } catch (error) {
        if (!isUnauthorized(error)) throw error;
      }
    }
    held = await fetchToken(credential(), signal);
    return post(path, held.token, body, signal);
  };
}
