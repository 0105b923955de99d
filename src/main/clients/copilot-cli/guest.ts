// Copilot CLI also runs the hooks in a project's Claude Code settings, with Claude Code's tool names and its own arguments.
import { z } from 'zod';
import { parseInput } from '../../../shared/input.ts';
import { NO_OPINION, eventOf, isAllowed, preToolUseReply } from '../adapter.ts';
import type { Guest } from '../client.ts';
import { shellAt } from '../tool-requests.ts';
import { Input, callOf, requestFor } from './hook.ts';
import { argumentsOf } from './input.ts';
import { PROGRESS_EVENTS, endOf } from './reports.ts';

/** Claude Code sends no timestamp, and VS Code, which does, gives each call an id. */
const Marks = z.object({
  timestamp: z.string().or(z.number()),
  tool_use_id: z.undefined().optional(),
  permission_mode: z.undefined().optional(),
});

/** This event follows the call's own event, so the call has already been judged. */
const PermissionRequest = z.object({ hookName: z.literal('permissionRequest') });

const Call = z.looseObject({
  cwd: z.string().optional(),
  tool_name: z.string(),
  tool_input: z.unknown().optional(),
  tool_result: z.object({ result_type: z.unknown(), text_result_for_llm: z.unknown() }).partial().optional(),
});

const OWN_NAMES = new Map(
  Object.entries({
    ...{ Read: 'view', Write: 'create', Grep: 'grep', Glob: 'glob', WebFetch: 'web_fetch', WebSearch: 'web_search' },
    ...{ Agent: 'task', Task: 'task', Skill: 'skill', AskUserQuestion: 'ask_user', TodoWrite: 'update_todo' },
  }),
);

function ownNameOf({ tool_name: name, tool_input: given, cwd }: z.infer<typeof Call>): string {
  if (name === 'Bash') return shellAt(cwd) ?? 'bash';
  if (name !== 'Edit') return OWN_NAMES.get(name) ?? name;
  return typeof given === 'string' ? 'apply_patch' : 'edit';
}

export const COPILOT_GUEST: Guest = {
  recognizes: (payload) => Marks.safeParse(payload).success,
  readInput(payload) {
    const call = Call.safeParse(payload).data;
    if (!call) return payload;
    const [tool, { result_type, text_result_for_llm } = {}] = [ownNameOf(call), call.tool_result];
    const tool_response = { resultType: result_type, textResultForLlm: text_result_for_llm };
    return { ...call, tool_name: tool, tool_input: argumentsOf(tool, call.tool_input), tool_response };
  },
  endOf,
  async hook(payload, context) {
    if (Object.hasOwn(PROGRESS_EVENTS, eventOf(payload)) || PermissionRequest.safeParse(payload).success)
      return NO_OPINION;
    const input = parseInput(Input, payload);
    // It runs the user's hooks before a project's, so where it is connected the call has just been judged.
    if (context.otherHook?.take(callOf(input))) return NO_OPINION;
    const decision = await context.ask(requestFor(input, context));
    // An allow would override Copilot CLI's own denies.
    return isAllowed(decision) && decision.reason !== 'answered' ? NO_OPINION : preToolUseReply(decision);
  },
};
