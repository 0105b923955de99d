import { z } from 'zod';
import { Reference } from './access.ts';
import { Id, Timestamp } from './permission.ts';
import { ProgramLaunch } from './sandbox.ts';
import { Folder } from './task.ts';

/** What a key or a run is for. It only ever narrows what its agent may do. */
export const CredentialScope = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('standard') }),
  z.strictObject({ kind: z.literal('task_bridge'), taskId: Reference }),
  z.strictObject({ kind: z.literal('skill_test'), folder: Folder }),
  z.strictObject({ kind: z.literal('watchdog'), watchedTaskId: Reference, reviewTaskId: Reference }),
]);
export type CredentialScope = z.infer<typeof CredentialScope>;

export const TrustPreset = z.enum(['standard', 'low_trust_review']);
export type TrustPreset = z.infer<typeof TrustPreset>;

export const RunInput = z.strictObject({
  /** May be left out where the company has one agent, or `program` is a connected client's. */
  beingId: Reference.optional(),
  /** The name of the program that is started. Its arguments are not kept. */
  program: z.string().max(200).optional(),
  projectId: Reference.optional(),
  trustPreset: TrustPreset.default('standard'),
  scope: CredentialScope.default({ kind: 'standard' }),
  /** A low-trust run's folder, where no project or task gives one. */
  workspace: Folder.optional(),
  /** Confines the run's program as a whole. Only over the socket. */
  confine: ProgramLaunch.optional(),
});
export type RunInput = z.infer<typeof RunInput>;

export const RunOutcome = z.enum(['completed', 'failed', 'stopped', 'no_responsible_user']);
export type RunOutcome = z.infer<typeof RunOutcome>;

export const Run = z.object({
  id: Id,
  companyId: Id,
  beingId: Id,
  agentName: z.string(),
  /** Who started it. */
  userId: Id,
  program: z.string().nullable(),
  projectId: Id.nullable(),
  trustPreset: TrustPreset,
  scope: CredentialScope,
  workspace: z.array(z.string()),
  startedAt: Timestamp,
  /** When its latest token expires. */
  expiresAt: Timestamp,
  endedAt: Timestamp.nullable(),
  outcome: RunOutcome.nullable(),
  exitCode: z.number().nullable(),
});
export type Run = z.infer<typeof Run>;

/** A run that has not ended has lapsed once nothing renews its token. */
export const runState = ({ outcome, expiresAt }: Run, now: number) =>
  outcome ?? (Date.parse(expiresAt) > now ? 'running' : 'lapsed');

export const Token = z.object({ token: z.string(), expiresAt: Timestamp });
export type Token = z.infer<typeof Token>;

/** The renewal key stays with whoever started the run; the agent gets only the token. */
export const NewRun = Token.extend({
  id: Id,
  renewalKey: z.string(),
  agentName: z.string(),
  /** With `confine`: what starts the program in the sandbox. */
  commandLine: z.array(z.string()).optional(),
});
export type NewRun = z.infer<typeof NewRun>;
