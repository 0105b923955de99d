import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Message } from './messages/index.ts';
import { Timestamp } from './permission.ts';

export const PackId = z.enum([
  'read-only-commands',
  'project-files',
  'project-tasks',
  'scratch-files',
  'toolchain-files',
  'local-network',
  'known-hosts',
  'package-downloads',
  'blocked-hosts',
]);
export type PackId = z.infer<typeof PackId>;

export const Policy = z.strictObject({
  /** The packs that are on. */
  packs: z.array(PackId),
  /** The user's additions to a pack: commands, folders or hosts, as the pack takes them. */
  extras: z.partialRecord(PackId, z.array(z.string().trim().min(1).max(LIMITS.pathLength)).max(1000)),
  /** Programs that only run the command after them, each with the words that come before that command. */
  prefixTools: z.array(z.string().trim().min(1).max(200)).max(100),
  /** The source of `function decide(request)`. Empty for none. */
  script: z.string().max(LIMITS.scriptLength),
});
export type Policy = z.infer<typeof Policy>;

export const EarlierScript = z.object({ script: z.string(), replacedAt: Timestamp });
export type EarlierScript = z.infer<typeof EarlierScript>;

/** A request on which the script threw, ran out of time or returned no verdict. */
export const ScriptFailure = z.object({ resource: z.string(), why: Message, at: Timestamp.optional() });
export type ScriptFailure = z.infer<typeof ScriptFailure>;

const Bilingual = z.object({ en: z.string(), zh: z.string() });

export const PackInfo = z.object({
  id: PackId,
  title: Bilingual,
  description: Bilingual,
  /** What the pack lists, for reading. */
  entries: z.array(z.string()),
  /** What the user may add to it. */
  takes: z.enum(['commands', 'folders', 'hosts']),
});
export type PackInfo = z.infer<typeof PackInfo>;

export const ScriptTemplate = z.object({ id: z.string(), title: Bilingual, source: z.string() });
export type ScriptTemplate = z.infer<typeof ScriptTemplate>;

export const PolicyCatalog = z.object({ packs: z.array(PackInfo), templates: z.array(ScriptTemplate) });
export type PolicyCatalog = z.infer<typeof PolicyCatalog>;
