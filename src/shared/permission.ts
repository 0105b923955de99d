import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { english, msg } from './messages/index.ts';

export const PermissionType = z.enum(['CommandLine', 'FileAccess', 'NetworkAccess', 'Function', 'DataAccess']);
export type PermissionType = z.infer<typeof PermissionType>;

export const Access = z.enum(['read', 'write']);
export type Access = z.infer<typeof Access>;

/** In order of strictness. */
export const Result = z.enum(['Allowed', 'AskUser', 'Denied']);
export type Result = z.infer<typeof Result>;

export const Resource = z
  .string()
  .max(LIMITS.resourceLength, english(msg('error.input.tooLong', { limit: LIMITS.resourceLength })))
  .regex(/\S/, english(msg('error.input.empty')))
  .refine((text) => !text.includes('\0'), english(msg('error.input.nul')));

export const Id = z.string().min(1).max(100);
export const Name = z.string().trim().min(1).max(100);
export const Named = z.object({ id: Id, name: z.string() });
export const Timestamp = z.iso.datetime({ offset: true });

export const Shell = z.enum(['posix', 'powershell']);
export type Shell = z.infer<typeof Shell>;

export const PermissionRequest = z.object({
  permissionType: PermissionType,
  resource: Resource,
  access: Access.optional(),
  /** The shell that runs a command line. Left out, `posix`: bash or zsh. */
  shell: Shell.optional(),
  cwd: z.string().min(1).max(LIMITS.pathLength).optional(),
  tool: z.string().min(1).max(200).optional(),
  /** The agent's own account of what it is doing. It is shown as a claim and decides nothing. */
  description: z.string().max(LIMITS.noteLength).optional(),
});
export type PermissionRequest = z.infer<typeof PermissionRequest>;

/**
 * Limits a command rule to part of what its words would cover as a prefix.
 * - `action`: that one action, with other files, ids and harmless flags.
 * - `reading`: the commands that only read, and print no secret.
 * - `feature-branches`: the pushes that go to no default, shared or release branch.
 * - `local-work`: everyday git commands that send nothing and discard nothing.
 */
export const Only = z.enum(['action', 'reading', 'feature-branches', 'local-work']);
export type Only = z.infer<typeof Only>;
