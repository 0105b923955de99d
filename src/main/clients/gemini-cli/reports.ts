// What Gemini CLI reports after a call, and about the conversation.
import { z } from 'zod';
import { resultOfExit, type CallResult } from '../../sessions/steps.ts';
import { exitCodeIn, type EndInput } from '../call-end.ts';
import type { ProgressEvents } from '../progress.ts';

export const PROGRESS_EVENTS: ProgressEvents = {
  BeforeAgent: 'prompt',
  AfterAgent: 'turn_end',
  SessionEnd: 'session_end',
};

const Response = z
  .object({ error: z.unknown().optional(), llmContent: z.string().catch('') })
  .catch({ llmContent: '' });

/** The lines about the process come after its output. */
const TRAILER_LENGTH = 300;

export function resultOf({ tool_name, tool_response }: EndInput): CallResult | undefined {
  const { error, llmContent } = Response.parse(tool_response);
  if (error) return { outcome: 'failed' };
  if (tool_name !== 'run_shell_command') return { outcome: 'succeeded' };
  const trailer = llmContent.slice(-TRAILER_LENGTH);
  if (/^Signal: /m.test(trailer)) return { outcome: 'interrupted' };
  const exitCode = exitCodeIn(trailer, /^Exit Code: (\d{1,3})$/m);
  // A command that was cancelled or timed out has none of those lines.
  return exitCode !== undefined || trailer.includes('Process Group PGID: ') ? resultOfExit(exitCode ?? 0) : undefined;
}
