import { z } from 'zod';
import { parseInput } from '../../../shared/input.ts';
import { reasonFor } from '../../gate/reason.ts';
import { HookInput, NO_OPINION, isAllowed, isLeftToClient, originOf, type HookAdapter } from '../adapter.ts';
import { toolCallRequest } from '../../mcp/tool-call.ts';
import { ToolInput } from '../tool-requests.ts';
import { callIdOf } from './call-id.ts';
import { geminiRequest } from './tools.ts';

const Input = HookInput.extend({
  hook_event_name: z.literal('BeforeTool').optional(),
  mcp_context: z.object({ server_name: z.string().min(1), tool_name: z.string().min(1) }).optional(),
});

export const geminiCliHook: HookAdapter = async (payload, context) => {
  const input = parseInput(Input, payload);
  const { cwd, tool_name: tool, tool_input: values, mcp_context: mcp } = input;
  const request = mcp
    ? toolCallRequest({ server: mcp.server_name, tool: mcp.tool_name, arguments: values, cwd })
    : geminiRequest(tool, new ToolInput(values), cwd, context);

  const decision = await context.ask({ ...originOf(input), callId: callIdOf(input), ...request });
  if (!isAllowed(decision)) return { decision: 'deny', reason: reasonFor(decision) };
  // Given a relative path that is not there, `replace` edits any file that ends in it. A full path prevents that.
  const [{ resource }] = request.attempts;
  const isLoose = tool === 'replace' && !mcp && resource !== values.file_path && decision.left?.stance !== 'watch';
  return {
    ...(isLeftToClient(request, decision) ? NO_OPINION : { decision: 'allow', reason: reasonFor(decision) }),
    ...(isLoose && {
      hookSpecificOutput: { hookEventName: 'BeforeTool', tool_input: { ...values, file_path: resource } },
    }),
  };
};
