import { z } from 'zod';
import { Reference } from './access.ts';
import { FullPath } from './clients.ts';
import { CredentialScope } from './run.ts';
import { Id, Name, Timestamp } from './permission.ts';
import { Stance } from './stance.ts';

/** A machine other than the gate's, as it was described when its agent was added. */
export const AgentMachine = z.strictObject({
  home: FullPath,
  /** Where the agent's key is kept. Left out, `~/.assent`. */
  dataFolder: FullPath.optional(),
  /** On Windows, `%TEMP%`. Left out, `~/AppData/Local/Temp`. */
  tempFolder: FullPath.optional(),
  /** On Windows, the home folder's 8.3 spelling, where `%TEMP%` has it. */
  shortHome: FullPath.optional(),
  programFolders: z.array(FullPath).max(10).optional(),
});
export type AgentMachine = z.infer<typeof AgentMachine>;

export const AgentInput = z.strictObject({ name: Name, isCurator: z.boolean(), machine: AgentMachine.optional() });
export type AgentInput = z.infer<typeof AgentInput>;

/** An agent's machine cannot be changed, since self-protection depends on it. */
export const AgentChange = AgentInput.omit({ machine: true }).extend({ stance: Stance }).partial();
export type AgentChange = z.infer<typeof AgentChange>;

export const Agent = z.object({
  id: Id,
  companyId: Id,
  name: z.string(),
  isCurator: z.boolean(),
  stance: Stance,
  responsibleUserId: Id,
  /** The client that `assent connect` made this agent for. */
  client: z.string().nullable(),
  /** Absent for an agent on the gate's machine. */
  machine: AgentMachine.optional(),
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

/** Something that gives access, and was made with a board key. */
export const MadeCredential = z.object({
  kind: z.enum(['board_key', 'agent_key', 'run', 'invitation', 'account_link']),
  id: Id,
  /** A key's name, a run's program or an invitation's label. It may be empty. */
  name: z.string(),
  /** The agent or person that it is for, or who sent the invitation. */
  holder: z.string(),
});
export type MadeCredential = z.infer<typeof MadeCredential>;

export const KeyDays = z.int().min(1).max(365);

export const AgentKeyInput = z.strictObject({
  beingId: Reference,
  name: Name,
  scope: CredentialScope.default({ kind: 'standard' }),
  /** Left out, it lasts until it is revoked. */
  days: KeyDays.optional(),
  /** The company's default person answers for it, and not whoever makes it. */
  forCompany: z.boolean().optional(),
});
export type AgentKeyInput = z.infer<typeof AgentKeyInput>;

export const AgentKey = KeyInfo.extend({
  beingId: Id,
  agentName: z.string(),
  scope: CredentialScope,
  /** Null for the company's default. */
  responsibleUserId: Id.nullable(),
});
export type AgentKey = z.infer<typeof AgentKey>;
