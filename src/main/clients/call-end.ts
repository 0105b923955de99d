import { z } from 'zod';
import { parseInput } from '../../shared/input.ts';
import type { CallResult } from '../sessions/steps.ts';
import { HookInput, eventOf } from './adapter.ts';

/** A client's report that a call has run. */
export interface CallEnd {
  sessionId?: string;
  callId?: string;
  cwd?: string;
  /** The command goes on running. */
  isBackground: boolean;
  /** Absent where the client does not say how it went. */
  result?: CallResult;
}

const EndInput = HookInput.loose();
export type EndInput = z.infer<typeof EndInput>;

/** Makes a client's `endOf`, which reads the inputs of these events and no others. */
export const endReader =
  (events: string[], read: (input: EndInput) => Partial<CallEnd>) =>
  (payload: unknown): CallEnd | undefined => {
    if (!events.includes(eventOf(payload))) return undefined;
    const input = parseInput(EndInput, payload);
    const { session_id: sessionId, tool_use_id: callId, cwd } = input;
    return { sessionId, callId, cwd, isBackground: false, ...read(input) };
  };

/** The number that `pattern` captures, if `text` is a text. */
export function exitCodeIn(text: unknown, pattern: RegExp): number | undefined {
  const digits = typeof text === 'string' ? pattern.exec(text)?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits);
}
