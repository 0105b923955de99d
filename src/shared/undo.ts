import { z } from 'zod';

/** Something that a call did outside the project, which no undo takes back. */
export interface OutsideEffect {
  kind: 'path' | 'host' | 'command';
  what: string;
}

/** Why a file or folder is in no checkpoint. */
export type NotRecorded = 'secret' | 'too_large' | 'unreadable' | 'generated';

/** Why a call has no checkpoint. */
export type NoCheckpoint = 'linked' | 'too_large' | 'slow' | 'disk' | 'expired';

/** Why the person must choose whether a file is restored. */
export type Conflict = 'changed_since' | 'changed_between' | 'other_session' | 'unknown_author' | 'not_recorded';

export interface FileChange {
  /** Absolute. A byte that is not UTF-8 appears as a lone surrogate, U+DC80 to U+DCFF. */
  path: string;
  change: 'created' | 'changed' | 'deleted';
  kind: 'file' | 'link' | 'folder';
  /** It is one of git's own files, such as a branch or the index. */
  isGit: boolean;
  notRecorded?: NotRecorded;
}

export type FileDiff =
  | { kind: 'text'; before: string; after: string; modes?: [before: string, after: string] }
  | { kind: 'binary' | 'too_large' | 'not_shown' };

export interface CheckpointedCall {
  id: number;
  callId?: string;
  kind: 'command' | 'edit' | 'undo' | 'outside';
  root?: string;
  startedAt: string;
  endedAt?: string;
  noCheckpoint?: NoCheckpoint;
}

const Path = z.string().min(1).max(32_768);

/** With no field, the whole session. */
export const UndoTarget = z.strictObject({
  /** Goes back to before this call: it and the session's later calls are undone. */
  before: z.int().positive().optional(),
  /** Restores only this file or folder. */
  path: Path.optional(),
});
export type UndoTarget = z.infer<typeof UndoTarget>;

export const UndoRequest = UndoTarget.extend({
  /** The conflicts to restore all the same. Every other conflict keeps what is on the disk. */
  overwrite: z.array(Path).optional(),
});
export type UndoRequest = z.infer<typeof UndoRequest>;

/** `change` is what the undo does to the file. */
export interface UndoFile extends Omit<FileChange, 'notRecorded'> {
  conflict?: Conflict;
}

export type CannotUndo =
  OutsideEffect | { kind: NotRecorded; what: string } | { kind: 'no_checkpoint'; what: NoCheckpoint };

export interface UndoPreview {
  /** The projects and worktrees that the calls worked in. */
  roots: string[];
  files: UndoFile[];
  cannotUndo: CannotUndo[];
}

export interface UndoFailure {
  path: string;
  /** `blocked`: a link, a file or a folder that the undo keeps is in the way. */
  reason: 'disk_full' | 'blocked' | 'changed' | 'error';
  detail: string;
}

export interface UndoResult {
  /** Pass it as `before` to undo this undo. Absent if there was nothing to restore. */
  undoId?: number;
  roots: string[];
  restored: UndoFile[];
  /** Conflicts that were left as they are. */
  kept: UndoFile[];
  failed: UndoFailure[];
  cannotUndo: CannotUndo[];
}
