import { z } from 'zod';

/** Something that a call did outside the project, which no undo takes back. */
export const OutsideEffect = z.object({ kind: z.enum(['path', 'host', 'command']), what: z.string() });
export type OutsideEffect = z.infer<typeof OutsideEffect>;

/** Why a file or folder is in no checkpoint. */
export const NotRecorded = z.enum(['secret', 'too_large', 'unreadable', 'generated']);
export type NotRecorded = z.infer<typeof NotRecorded>;

/** Why a call has no checkpoint. */
export const NoCheckpoint = z.enum(['linked', 'too_large', 'slow', 'disk', 'expired']);
export type NoCheckpoint = z.infer<typeof NoCheckpoint>;

/** Why the person must choose whether a file is restored. */
export const Conflict = z.enum(['changed_since', 'changed_between', 'other_session', 'unknown_author', 'not_recorded']);
export type Conflict = z.infer<typeof Conflict>;

/** Absolute. A byte that is not UTF-8 appears as a lone surrogate, U+DC80 to U+DCFF. */
export const RecordedPath = z.string().min(1).max(32_768);

const ChangedFile = z.object({
  path: RecordedPath,
  change: z.enum(['created', 'changed', 'deleted']),
  kind: z.enum(['file', 'link', 'folder']),
  /** It is one of git's own files, such as a branch or the index. */
  isGit: z.boolean(),
});

export const FileChange = ChangedFile.extend({ notRecorded: NotRecorded.optional() });
export type FileChange = z.infer<typeof FileChange>;

export const FileDiff = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('text'),
    before: z.string(),
    after: z.string(),
    /** In octal, before and after, if they differ. */
    modes: z.tuple([z.string(), z.string()]).optional(),
  }),
  z.object({ kind: z.enum(['binary', 'too_large', 'not_shown']) }),
]);
export type FileDiff = z.infer<typeof FileDiff>;

export const CheckpointedCall = z.object({
  id: z.int(),
  /** The client's id for the call. */
  callId: z.string().optional(),
  kind: z.enum(['command', 'edit', 'undo', 'outside']),
  root: z.string().optional(),
  startedAt: z.string(),
  endedAt: z.string().optional(),
  noCheckpoint: NoCheckpoint.optional(),
});
export type CheckpointedCall = z.infer<typeof CheckpointedCall>;

/** With no field, the whole session. */
export const UndoTarget = z.strictObject({
  /** Goes back to before this call: it and the session's later calls are undone. */
  before: z.int().positive().optional(),
  /** Restores only this file or folder. */
  path: RecordedPath.optional(),
});
export type UndoTarget = z.infer<typeof UndoTarget>;

export const UndoRequest = UndoTarget.extend({
  /** The conflicts to restore all the same. Every other conflict keeps what is on the disk. */
  overwrite: z.array(RecordedPath).optional(),
  /** Files to leave as they are, although they have no conflict. */
  keep: z.array(RecordedPath).optional(),
});
export type UndoRequest = z.infer<typeof UndoRequest>;

/** `change` is what the undo does to the file. */
export const UndoFile = ChangedFile.extend({
  conflict: Conflict.optional(),
  /** It changed during a short command that does not name it, so a person's save at that time would look the same. */
  isAssumed: z.boolean().optional(),
});
export type UndoFile = z.infer<typeof UndoFile>;

export const CannotUndo = z.discriminatedUnion('kind', [
  OutsideEffect,
  z.object({ kind: NotRecorded, what: RecordedPath }),
  z.object({ kind: z.literal('no_checkpoint'), what: NoCheckpoint }),
]);
export type CannotUndo = z.infer<typeof CannotUndo>;

const Undone = z.object({
  sessionId: z.string(),
  /** The projects and worktrees that the calls worked in. */
  roots: z.array(z.string()),
  cannotUndo: z.array(CannotUndo),
});

export const UndoPreview = Undone.extend({ files: z.array(UndoFile) });
export type UndoPreview = z.infer<typeof UndoPreview>;

export const UndoFailure = z.object({
  path: RecordedPath,
  /** `blocked`: a link, a file or a folder that the undo keeps is in the way. */
  reason: z.enum(['disk_full', 'blocked', 'changed', 'error']),
  detail: z.string(),
});
export type UndoFailure = z.infer<typeof UndoFailure>;

export const UndoResult = Undone.extend({
  /** Pass it as `before` to undo this undo. Absent if there was nothing to restore. */
  undoId: z.int().optional(),
  restored: z.array(UndoFile),
  /** The conflicts and chosen files that were left as they are. */
  kept: z.array(UndoFile),
  failed: z.array(UndoFailure),
});
export type UndoResult = z.infer<typeof UndoResult>;

/** A path as people read it: relative where the calls worked in one folder, and with a byte that is not UTF-8 replaced. */
export function shownPath(path: string, [root, ...others]: string[]): string {
  const isInside = root !== undefined && others.length === 0 && path.startsWith(`${root}/`);
  return (isInside ? path.slice(root.length + 1) : path).toWellFormed();
}
