import { z } from 'zod';
import { Id } from './permission.ts';

/** What tells one session from another. The title is the client's own report of the first prompt, and is not verified. */
export const SessionLabel = z.object({
  id: Id,
  title: z.string().optional(),
  branch: z.string().optional(),
  /** The name of its folder, for a linked git worktree. */
  worktree: z.string().optional(),
});
export type SessionLabel = z.infer<typeof SessionLabel>;

/** Enough of a session's id to name it in a route or a command. */
export const shortId = (id: string) => id.slice(0, 8);
