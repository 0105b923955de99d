import { z } from 'zod';
import { parseInput } from '../../shared/input.ts';
import { HookInput } from './adapter.ts';

/** A client's report that a call has run. */
export interface CallEnd {
  sessionId?: string;
  callId?: string;
  /** The command goes on running. */
  isBackground: boolean;
}

const Event = z.object({ hook_event_name: z.string() });
const EndInput = HookInput.extend({ tool_response: z.looseObject({}).optional().catch(undefined) });
export type EndInput = z.infer<typeof EndInput>;

/** Makes a client's `endOf`, which reads the inputs of these events and no others. */
export const endReader =
  (events: string[], read: (input: EndInput) => Partial<CallEnd> = () => ({})) =>
  (payload: unknown): CallEnd | undefined => {
    if (!events.includes(Event.safeParse(payload).data?.hook_event_name ?? '')) return undefined;
    const input = parseInput(EndInput, payload);
    return { sessionId: input.session_id, callId: input.tool_use_id, isBackground: false, ...read(input) };
  };
