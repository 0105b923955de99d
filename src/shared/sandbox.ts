import { z } from 'zod';
import { Message } from './messages/index.ts';

/** What the self-test saw on this machine. */
export const SandboxStatus = z.object({
  holds: z.boolean(),
  cause: Message.optional(),
  cure: Message.optional(),
  /** Confined builds can start from the user's own caches. */
  hasOverlays: z.boolean().optional(),
});
export type SandboxStatus = z.infer<typeof SandboxStatus>;
