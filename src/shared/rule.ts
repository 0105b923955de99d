import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Access, Id, Only, PermissionType, Resource, Result, Timestamp } from './permission.ts';
import { SessionLabel } from './session-label.ts';

/** The effects that a rule or a remembered answer covers. */
export const Scope = z.strictObject({
  permissionType: PermissionType,
  resourcePrefix: Resource,
  access: Access.nullish(),
  /** Covers the resource itself, and nothing that merely begins with it. */
  exact: z.boolean().optional(),
  only: Only.nullish(),
  /** A `*` in the prefix stands for any text. Without this it is an ordinary character. */
  wildcards: z.boolean().optional(),
  /** For an allowed command: it may also run project code outside the sandbox. */
  outside: z.boolean().optional(),
  projectId: Id.nullish(),
  /** For a command: covers it only where it runs in this folder. */
  folder: z.string().min(1).max(LIMITS.pathLength).nullish(),
});
export type Scope = z.infer<typeof Scope>;

export const RuleInput = Scope.extend({
  result: Result,
  description: z.string().max(500).optional(),
  beingId: Id.nullish(),
  coversCurators: z.boolean().optional(),
  expiresAt: Timestamp.nullish(),
  enabled: z.boolean().optional(),
});
export type RuleInput = z.infer<typeof RuleInput>;

/** A rule that a curator asks a person to add. `claim` is its own account of why. */
export const Proposal = RuleInput.extend({ claim: z.string().max(LIMITS.noteLength).optional() });
export type Proposal = z.infer<typeof Proposal>;

export const Rule = z.object({
  id: Id,
  permissionType: PermissionType,
  resourcePrefix: z.string(),
  access: Access.nullable(),
  exact: z.boolean(),
  only: Only.nullable(),
  wildcards: z.boolean(),
  outside: z.boolean(),
  projectId: Id.nullable(),
  folder: z.string().nullable(),
  result: Result,
  description: z.string(),
  beingId: Id.nullable(),
  coversCurators: z.boolean(),
  expiresAt: Timestamp.nullable(),
  enabled: z.boolean(),
  createdAt: Timestamp,
  hits: z.number(),
  lastUsedAt: Timestamp.nullable(),
});
export type Rule = z.infer<typeof Rule>;

/** The fields that a person chose, without those that the store adds. */
export const inputOf = ({ id, createdAt, hits, lastUsedAt, ...input }: Rule) => input;

/** A rule's fields as they are stored. */
export const withDefaults = (input: RuleInput): ReturnType<typeof inputOf> => ({
  permissionType: input.permissionType,
  resourcePrefix: input.resourcePrefix,
  result: input.result,
  access: input.access ?? null,
  exact: input.exact ?? false,
  only: input.only ?? null,
  wildcards: input.wildcards ?? false,
  outside: input.outside ?? false,
  projectId: input.projectId ?? null,
  folder: input.folder ?? null,
  description: input.description ?? '',
  beingId: input.beingId ?? null,
  coversCurators: input.coversCurators ?? false,
  expiresAt: input.expiresAt ? new Date(input.expiresAt).toISOString() : null,
  enabled: input.enabled ?? true,
});

export const RememberedAnswer = Scope.extend({
  id: Id,
  beingId: Id,
  result: Result.exclude(['AskUser']),
  expiresAt: Timestamp,
  /** A missed request that was allowed: its session may repeat it once. */
  once: z.boolean().optional(),
  /** The only session that it covers. */
  session: SessionLabel.optional(),
});
export type RememberedAnswer = z.infer<typeof RememberedAnswer>;
