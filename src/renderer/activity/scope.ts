import type { UndoTarget } from '../../shared/undo.ts';

/** What the parts of one session's page share. */
export interface SessionScope {
  sessionId: string;
  /** Paths are shown relative to the folder, if there is just one. */
  roots: string[];
  /** Opens the preview of an undo. */
  onUndo: (target: UndoTarget) => void;
}
