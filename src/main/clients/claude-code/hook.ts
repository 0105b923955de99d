import { z } from 'zod';
import type { Decision, EffectTrace } from '../../../shared/decision.ts';
import { parseInput } from '../../../shared/input.ts';
import {
  NO_OPINION,
  TwoEventInput,
  isAllowed,
  originOf,
  permissionRequestReply,
  preToolUseReply,
  reaffirm,
  type HookAdapter,
} from '../adapter.ts';
import { toolCallRequest } from '../mcp/tool-call.ts';
import { ToolInput, mcpNames } from '../tool-requests.ts';
import { claudeCodeRequest } from './tools.ts';

const Input = TwoEventInput.extend({ mcp_server: z.object({ name: z.string() }).optional() });

const mayChangeSomething = ({ permissionType, access, summary }: EffectTrace) =>
  access === 'write' || (permissionType === 'CommandLine' && summary !== 'looks');

/** Plan mode is the person's word that nothing is to change yet, and a standing allow must not override it. */
const isHeldByPlan = (mode: string | undefined, decision: Decision) =>
  mode === 'plan' && isAllowed(decision) && decision.reason !== 'answered' && decision.effects.some(mayChangeSomething);

export const claudeCodeHook: HookAdapter = async (payload, context) => {
  const input = parseInput(Input, payload);
  const { cwd, tool_name: tool, tool_input: values } = input;
  const mcp = mcpNames(tool, input.mcp_server?.name);
  const named = mcp
    ? toolCallRequest({ ...mcp, arguments: values, cwd })
    : claudeCodeRequest(tool, new ToolInput(values), cwd, context.files);
  if (!named) return NO_OPINION;
  const request = { ...originOf(input), ...named };
  const call = [input.session_id, cwd, tool, values];

  if (input.hook_event_name === 'PreToolUse') {
    const decision = await context.ask(request);
    context.firstAnswers.keep(call, { decision });
    return isHeldByPlan(input.permission_mode, decision) ? NO_OPINION : preToolUseReply(decision);
  }

  // Claude Code prompts in spite of an allow where its own settings say to ask. Only a person's answer stands in for that.
  const first = context.firstAnswers.take(call)?.decision;
  if (!first) {
    const decision = await context.ask(request);
    return isHeldByPlan(input.permission_mode, decision) ? NO_OPINION : permissionRequestReply(decision);
  }
  return first.reason === 'answered' ? permissionRequestReply(await reaffirm(first, request, context)) : NO_OPINION;
};
