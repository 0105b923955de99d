import { z } from 'zod';
import { Id, Name, Timestamp } from './permission.ts';

export const BLOCK_LIST_LIMITS = { bytes: 32 * 1024 * 1024, hosts: 1_000_000, lists: 50 } as const;

export const BlockListInput = z.strictObject({
  /** A list that already has this name is replaced. */
  name: Name,
  /** A hosts file, a domain on each line, or Adblock rules such as `||example.com^`. */
  text: z.string(),
});
export type BlockListInput = z.infer<typeof BlockListInput>;

export const BlockList = z.object({ id: Id, name: z.string(), hosts: z.number(), loadedAt: Timestamp });
export type BlockList = z.infer<typeof BlockList>;

export const LoadedBlockList = BlockList.extend({
  /** The lines that are no comment and block no whole domain: how many, and the first of them. */
  skipped: z.object({ count: z.number(), first: z.array(z.object({ line: z.number(), text: z.string() })) }),
});
export type LoadedBlockList = z.infer<typeof LoadedBlockList>;
