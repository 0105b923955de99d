import { z } from 'zod';
import { parseInput } from '../../shared/input.ts';
import type { Progress, Sighting } from '../sessions/sessions.ts';
import { HookInput, eventOf } from './adapter.ts';

/** What each of a client's hook events reports about the conversation. */
export type ProgressEvents = Record<string, Progress['event']>;

const Input = HookInput.pick({ session_id: true, cwd: true, agent_id: true }).extend({
  prompt: z.string().optional().catch(undefined),
});

/** Claude Code sends the end of a background task to the model as a prompt. */
const NOT_TYPED = /^\s*<task-notification>/;

/** Nothing for any other event. A subagent's report has no `progress`, since the session goes on without it. */
export function progressOf(
  events: ProgressEvents,
  payload: unknown,
): (Pick<Sighting, 'sessionId' | 'cwd'> & { progress?: Progress }) | undefined {
  const name = eventOf(payload);
  const event = Object.hasOwn(events, name) ? events[name] : undefined;
  if (!event) return undefined;
  const { session_id: sessionId, cwd, agent_id: subagent, prompt = '' } = parseInput(Input, payload);
  const progress = event === 'prompt' ? { event, prompt: NOT_TYPED.test(prompt) ? undefined : prompt } : { event };
  return { sessionId, cwd, progress: subagent ? undefined : progress };
}
