import { z } from 'zod';
import { AuditEntry } from './audit.ts';
import { Named, Timestamp } from './permission.ts';
import { SessionLabel } from './session-label.ts';
import { FileChange, OutsideEffect } from './undo.ts';

/** `waiting`: one of its questions waits for a person. */
export const SessionState = z.enum(['waiting', 'working', 'stopped', 'finished']);
export type SessionState = z.infer<typeof SessionState>;

export const Counts = z.object({ calls: z.int(), asked: z.int(), refused: z.int() });
export type Counts = z.infer<typeof Counts>;

export const AgentSession = SessionLabel.extend({
  ...Counts.shape,
  /** Absent for the one session that holds an agent's calls without a session id. */
  clientSessionId: z.string().optional(),
  agent: Named,
  project: Named.optional(),
  folder: z.string().optional(),
  state: SessionState,
  startedAt: Timestamp,
  activeAt: Timestamp,
  /** Whether this person may stop and resume it. */
  mayStop: z.boolean(),
});
export type AgentSession = z.infer<typeof AgentSession>;

/** `ended`: the client did not say how. `background`: it was started and goes on running. */
export const CallOutcome = z.enum(['succeeded', 'failed', 'interrupted', 'ended', 'background']);
export type CallOutcome = z.infer<typeof CallOutcome>;

/** `read` is a file read, a search or a command that only reads. */
export const StepKind = z.enum(['command', 'edit', 'read', 'host', 'tool']);
export type StepKind = z.infer<typeof StepKind>;

export const ChangedFile = FileChange.pick({ path: true, change: true }).extend({
  /** The first and the last checkpointed call that changed it. Absent where there is no diff. */
  calls: z.tuple([z.int(), z.int()]).optional(),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

/** `files` holds the first few of `count`. */
export const ChangedFiles = z.object({ files: z.array(ChangedFile), count: z.int() });
export type ChangedFiles = z.infer<typeof ChangedFiles>;

export const Step = AuditEntry.pick({
  ...{ timestamp: true, permissionType: true, access: true, resource: true, tool: true, subagent: true },
  ...{ result: true, reason: true, explanation: true, explanationMessage: true, answeredBy: true, message: true },
  ...{ confinement: true, runningCommand: true },
}).extend({
  type: z.literal('step'),
  number: z.int(),
  entryId: z.int(),
  kind: StepKind,
  wasAsked: z.boolean(),
  hosts: z.array(z.string()),
  outcome: CallOutcome.optional(),
  exitCode: z.int().optional(),
  /** Pass it to an undo as `before`. */
  checkpointId: z.int().optional(),
  changed: ChangedFiles.optional(),
});
export type Step = z.infer<typeof Step>;

export const TimelineItem = z.discriminatedUnion('type', [
  Step,
  /** Allowed reads in a row, from step `first` to step `last`. `resource` is the last one's. */
  z.object({
    type: z.literal('reads'),
    timestamp: Timestamp,
    first: z.int(),
    last: z.int(),
    count: z.int(),
    resource: z.string(),
  }),
  z.object({ type: z.literal('undo'), timestamp: Timestamp, checkpointId: z.int(), changed: ChangedFiles }),
]);
export type TimelineItem = z.infer<typeof TimelineItem>;

export const SessionSummary = z.object({
  /** The allowed commands that do more than read. */
  commands: z.object({ count: z.int(), unconfined: z.int() }),
  failed: z.int(),
  changed: ChangedFiles,
  hosts: z.array(z.string()),
  /** The folders that its checkpoints cover. */
  roots: z.array(z.string()),
  /** What it did that no undo takes back. */
  outside: z.array(OutsideEffect),
  canUndo: z.boolean(),
  lastUndoAt: Timestamp.optional(),
  /** The number of earlier steps that are only in the audit log, or have expired. */
  stepsLeftOut: z.int(),
});
export type SessionSummary = z.infer<typeof SessionSummary>;

export const TimelineView = z.enum(['all', 'changes', 'asked', 'refused', 'failed']);
export type TimelineView = z.infer<typeof TimelineView>;

export const TimelineQuery = z.object({
  show: TimelineView.default('all'),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  /** Only the steps with a lower number, and with a higher one. */
  before: z.coerce.number().optional(),
  after: z.coerce.number().optional(),
  /** Lists each read by itself. */
  unfold: z.enum(['true']).optional(),
});
export type TimelineQuery = z.infer<typeof TimelineQuery>;

export const SessionDetail = z.object({
  session: AgentSession,
  summary: SessionSummary,
  /** Newest first. */
  timeline: z.array(TimelineItem),
  /** Pass it as `before` for the next page. Absent on the last. */
  next: z.number().optional(),
});
export type SessionDetail = z.infer<typeof SessionDetail>;

export const Activity = z.object({
  /** The most recently active ones, the last to start first. */
  sessions: z.array(AgentSession),
  total: z.int(),
  today: Counts,
  /** The day's latest. */
  refusals: z.array(Step.extend({ session: SessionLabel })),
});
export type Activity = z.infer<typeof Activity>;
