import { z } from 'zod';

const CallLine = z.object({
  payload: z.object({
    type: z.enum(['function_call', 'custom_tool_call']),
    call_id: z.string(),
    arguments: z.string().optional(),
    input: z.string().optional(),
  }),
});

function callIn(line: string) {
  try {
    return line.includes('_call"') ? (CallLine.safeParse(JSON.parse(line)).data?.payload ?? []) : [];
  } catch {
    // The first line of a tail is cut, and the last may be half written.
    return [];
  }
}

/**
 * Whether the transcript shows that a command makes no request to leave the sandbox, which the hook's input does not say.
 * If this is wrongly true, the person is asked a second time and the sandbox stays on.
 */
export function staysInSandbox(transcript: string, callId = ''): boolean {
  const calls = transcript.split('\n').flatMap(callIn);
  // In code mode the command is made by the latest script, under an id that the transcript does not hold.
  const call = callId.startsWith('exec-')
    ? calls.findLast(({ type }) => type === 'custom_tool_call')
    : calls.findLast(({ call_id }) => call_id === callId);
  return call !== undefined && !/require_escalated|additional_permissions/.test(call.arguments ?? call.input ?? '');
}
