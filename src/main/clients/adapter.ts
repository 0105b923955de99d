import type { Decision } from '../../shared/decision.ts';
import type { GateRequest } from '../../shared/request.ts';

/** Puts a request through the gate. */
export type Ask = (request: GateRequest) => Promise<Decision>;

/** Turns a client's hook input into its hook output. Throws `invalid_request` for input that it cannot read. */
export type HookAdapter = (payload: unknown, ask: Ask) => Promise<object>;

/** What the model is told. */
export const reasonFor = ({ explanation, message }: Decision) =>
  `Assent: ${explanation}${message ? ` Their note: ${message}` : ''}`;
