import { z } from 'zod';
import { Id, Name, Timestamp } from './permission.ts';

export const AgentInput = z.strictObject({ name: Name, isCurator: z.boolean() });

export const Agent = z.object({
  id: Id,
  companyId: Id,
  name: z.string(),
  isCurator: z.boolean(),
  responsibleUserId: Id,
  /** The client that `assent connect` made this agent for. */
  client: z.string().nullable(),
  createdAt: Timestamp,
  lastCalledAt: Timestamp.nullable(),
});
export type Agent = z.infer<typeof Agent>;

/** A key as it is listed. Its secret is shown once and stored only as a hash. */
export const KeyInfo = z.object({
  id: Id,
  name: z.string(),
  /** The last four characters. */
  hint: z.string(),
  createdAt: Timestamp,
  expiresAt: Timestamp.nullable(),
  lastUsedAt: Timestamp.nullable(),
  revokedAt: Timestamp.nullable(),
});
export type KeyInfo = z.infer<typeof KeyInfo>;

export const NewKey = z.object({ id: Id, key: z.string() });
export type NewKey = z.infer<typeof NewKey>;
