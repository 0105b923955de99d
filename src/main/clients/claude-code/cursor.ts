// Cursor runs the hooks in Claude Code's settings, with tools and fields of its own. It has no connection of its own.
import { z } from 'zod';
import { parseInput } from '../../../shared/input.ts';
import type { GateRequest } from '../../../shared/request.ts';
import { absolutePath } from '../../effects/paths.ts';
import { reasonFor } from '../../gate/reason.ts';
import { toolCallRequest } from '../../mcp/tool-call.ts';
import { HookInput, NO_OPINION, eventOf, isAllowed, isLeftToClient, originOf, preToolUseReply } from '../adapter.ts';
import { endReader } from '../call-end.ts';
import type { Guest } from '../client.ts';
import { ToolInput, commandAttempt, fileAttempt, namedTool, likelyShellAt, requestOf } from '../tool-requests.ts';

const Marks = z.object({ cursor_version: z.string() }).or(z.object({ conversation_id: z.string() }));

const Fields = z.looseObject({
  conversation_id: z.unknown().optional(),
  cwd: z.unknown().optional(),
  // A root may be the path of a file URL, as `/c:/shop` is.
  workspace_roots: z.array(z.string().transform((root) => root.replace(/^\/(?=[a-z]:\/)/i, ''))).catch([]),
});

/** Only `Shell` has documented arguments, so a file tool that names no path is judged by its name. */
function cursorRequest(tool: string, input: ToolInput, cwd?: string): GateRequest {
  if (tool.startsWith('MCP:'))
    return toolCallRequest({ server: 'cursor', tool: tool.slice('MCP:'.length), arguments: input.values, cwd });
  if (tool === 'Shell') {
    const folder = input.optional('working_directory');
    const runsIn = folder === undefined ? cwd : absolutePath(folder, cwd);
    const command = input.required('command');
    const attempt = commandAttempt(command, { shell: runsIn ? likelyShellAt(runsIn, command) : 'unknown' });
    return requestOf([attempt], { cwd: runsIn });
  }
  const paths = ['file_path', 'path'].flatMap((field) => input.optional(field) ?? []);
  const using = (...[access, how]: [access: 'read' | 'write', how?: Parameters<typeof fileAttempt>[2]]) =>
    requestOf(
      paths.map((path) => fileAttempt(path, access, how)),
      { details: input.details },
    );
  if (paths.length === 0) return namedTool(`cursor:${tool}`, input);
  if (tool === 'Read') return using('read');
  if (tool === 'Grep') return using('read', { search: { hidden: true } });
  if (tool === 'Write' || tool === 'Delete') return using('write', { deletes: tool === 'Delete' });
  return namedTool(`cursor:${tool}`, input);
}

/** A denial also has Cursor's own fields, in case a version does not read Claude Code's. */
export const CURSOR_DENIAL = { begins: '{"permission":"deny",', ends: '}}' };

export const CURSOR_GUEST: Guest = {
  recognizes: (payload) => Marks.safeParse(payload).success,
  readInput(payload) {
    const fields = Fields.parse(payload);
    const cwd = fields.cwd === undefined || fields.cwd === '' ? fields.workspace_roots[0] : fields.cwd;
    return { ...fields, session_id: fields.conversation_id, cwd };
  },
  endOf: endReader(['postToolUse', 'postToolUseFailure'], () => ({})),
  async hook(payload, { ask }) {
    if (['beforeSubmitPrompt', 'stop', 'sessionEnd'].includes(eventOf(payload))) return NO_OPINION;
    const input = parseInput(HookInput, payload);
    const request = {
      ...originOf(input),
      ...cursorRequest(input.tool_name, new ToolInput(input.tool_input), input.cwd),
    };
    const decision = await ask(request);
    if (isAllowed(decision)) return isLeftToClient(request, decision) ? NO_OPINION : preToolUseReply(decision);
    const reason = reasonFor(decision);
    return { permission: 'deny', user_message: reason, agent_message: reason, ...preToolUseReply(decision) };
  },
};
