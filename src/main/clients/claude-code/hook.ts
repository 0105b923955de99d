import { z } from 'zod';
import type { Decision } from '../../../shared/decision.ts';
import { parseInput } from '../../../shared/input.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { reasonFor } from '../../gate/reason.ts';
import {
  HookInput,
  NO_OPINION,
  TwoEventInput,
  afterFirstEvent,
  eventOf,
  isAllowed,
  isLeftToClient,
  originOf,
  permissionRequestReply,
  preToolUseReply,
  reuseOrJudgeAgain,
  type HookAdapter,
} from '../adapter.ts';
import { toolCallRequest } from '../../mcp/tool-call.ts';
import { ToolInput, mcpNames, requestOf } from '../tool-requests.ts';
import { transcriptOf } from '../transcript-tools.ts';
import { addedFolders, waitForAddedFolders } from './added-folders.ts';
import { maySayAllow } from './modes.ts';
import { skillAttempts } from './skills.ts';
import { claudeCodeRequest } from './tools.ts';

const CallInput = TwoEventInput.extend({
  mcp_server: z.object({ name: z.string() }).optional(),
});

const ExpansionInput = HookInput.pick({ session_id: true, cwd: true }).extend({
  expansion_type: z.string().optional(),
  command_name: z.string().min(1).max(LIMITS.pathLength),
  command_args: z.string().nullish(),
  command_source: z.string().nullish(),
});

const FILE_SOURCE = /Settings$|^plugin$/;
const LOADS_DEFINITIONS = /^(Skill|Agent|Task)$/;

/** The person has typed `/name`, and Claude Code is about to expand that skill. */
const answerExpansion: HookAdapter = async (payload, { ask, machine }) => {
  const { cwd, ...input } = parseInput(ExpansionInput, payload);
  const transcript = transcriptOf(payload);
  if (input.expansion_type === 'mcp_prompt') return NO_OPINION;
  const added = machine.isLocal ? ((await addedFolders(transcript)) ?? []) : [];
  const around = { machine, cwd, transcript, added, mayHaveFile: FILE_SOURCE.test(input.command_source ?? '') };
  const attempts = skillAttempts(input.command_name, input.command_args ?? '', around);
  const decision = await ask(requestOf(attempts, { cwd, tool: 'Skill', sessionId: input.session_id }));
  return isAllowed(decision) ? NO_OPINION : { decision: 'block', reason: reasonFor(decision) };
};

const answerCall: HookAdapter = async (payload, context) => {
  const input = parseInput(CallInput, payload);
  const { cwd, tool_name: tool, tool_input: values } = input;
  const transcript = transcriptOf(payload);
  const mcp = mcpNames(tool, input.mcp_server?.name);
  const { machine } = context;
  const added = machine.isLocal && LOADS_DEFINITIONS.test(tool) ? await waitForAddedFolders(transcript) : [];
  const around = { machine, cwd, transcript, added, mayHaveFile: added === undefined };
  const named = mcp
    ? toolCallRequest({ ...mcp, arguments: values, cwd })
    : claudeCodeRequest(tool, new ToolInput(values), around, context.files);
  const request = { ...originOf(input), ...named };
  const call = [input.session_id, cwd, tool, values];
  const hasNoOpinion = (decision: Decision) =>
    isLeftToClient(request, decision) || (isAllowed(decision) && !maySayAllow(input.permission_mode, decision));

  if (input.hook_event_name === 'PreToolUse') {
    const decision = await context.ask(request);
    context.firstAnswers.keep(call, { decision, callId: request.callId });
    return hasNoOpinion(decision) ? NO_OPINION : preToolUseReply(decision);
  }

  // Claude Code prompts in spite of an allow where its own settings say to ask. Only a person's answer replaces that prompt.
  const first = context.firstAnswers.take(call);
  if (first && first.decision.reason !== 'answered') return NO_OPINION;
  const decision = await (first
    ? reuseOrJudgeAgain(first.decision, request, afterFirstEvent(context, first))
    : context.ask(request));
  return hasNoOpinion(decision) ? NO_OPINION : permissionRequestReply(decision);
};

export const claudeCodeHook: HookAdapter = (payload, context) =>
  (eventOf(payload) === 'UserPromptExpansion' ? answerExpansion : answerCall)(payload, context);
