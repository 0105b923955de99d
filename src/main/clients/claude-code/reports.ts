// What Claude Code reports after a call, and about the conversation.
import { z } from 'zod';
import { endReader, exitCodeIn } from '../call-end.ts';
import type { ProgressEvents } from '../progress.ts';

export const PROGRESS_EVENTS: ProgressEvents = {
  UserPromptSubmit: 'prompt',
  Stop: 'turn_end',
  SessionEnd: 'session_end',
};

const CHANGING_TOOLS = [
  'Bash',
  'PowerShell',
  'Monitor',
  'Write',
  'Edit',
  'MultiEdit',
  'NotebookEdit',
  'Skill',
  'mcp__.*',
];

/** A read that succeeds is not reported, since each report starts a process. */
export const END_MATCHERS = { PostToolUse: CHANGING_TOOLS.join('|'), PostToolUseFailure: '*' };

const Response = z.object({ backgroundTaskId: z.unknown().optional(), interrupted: z.unknown().optional() }).catch({});

export const endOf = endReader(Object.keys(END_MATCHERS), (input) => {
  const { backgroundTaskId, interrupted } = Response.parse(input.tool_response);
  const isBackground = input.tool_name === 'Monitor' || Boolean(input.tool_input.run_in_background ?? backgroundTaskId);
  if (input.is_interrupt === true || interrupted === true) return { isBackground, result: { outcome: 'interrupted' } };
  if (input.hook_event_name === 'PostToolUse') return { isBackground, result: { outcome: 'succeeded' } };
  return { isBackground, result: { outcome: 'failed', exitCode: exitCodeIn(input.error, /^Exit code (\d{1,3})\b/) } };
});
