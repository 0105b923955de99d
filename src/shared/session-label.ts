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
