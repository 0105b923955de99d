import { z } from 'zod';
import { EffectTrace, Reason, Stage } from './decision.ts';
import { Access, Id, PermissionType, Result, Timestamp } from './permission.ts';

/** An agent's request; a call that was turned away at the door; or a change to the gate itself. */
export const AuditKind = z.enum(['decision', 'refusal', 'change']);
export type AuditKind = z.infer<typeof AuditKind>;

export const AuditEntry = z.object({
  id: z.number(),
  kind: AuditKind,
  timestamp: Timestamp,
  callerId: Id,
  callerName: z.string(),
  projectId: Id.optional(),
  runId: Id.optional(),
  /** Absent unless this is a decision. */
  permissionType: PermissionType.optional(),
  /** What was asked for; for a refusal or a change, the route. */
  resource: z.string(),
  access: Access.optional(),
  cwd: z.string().optional(),
  tool: z.string().optional(),
  result: Result.exclude(['AskUser']),
  /** Absent for a change. */
  reason: Reason.optional(),
  stage: Stage.optional(),
  explanation: z.string(),
  ruleId: Id.optional(),
  answeredBy: z.object({ id: Id, name: z.string() }).optional(),
  message: z.string().optional(),
  sensitive: z.boolean(),
  effects: z.array(EffectTrace).optional(),
  contents: z.array(z.object({ path: z.string(), bytes: z.number(), sha256: z.string() })).optional(),
  /** What a change set. */
  details: z.string().optional(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;
