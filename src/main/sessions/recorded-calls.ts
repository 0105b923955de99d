import type { OutsideEffect } from '../../shared/undo.ts';
import { callsOfSession, type StoredCall } from '../store/checkpointed-calls.ts';
import type { Store } from '../store/database.ts';

/** A checkpointed call, across all the folders that it worked in. */
export interface RecordedCall extends Pick<StoredCall, 'id' | 'session' | 'callId' | 'kind' | 'startedAt'> {
  /** The folders that have a checkpoint from before it. */
  roots: string[];
  outside: OutsideEffect[];
  /** There is a checkpoint from after it too. */
  hasEnded: boolean;
  /** False where the checkpoints before and after it are the same. */
  mayHaveChanged: boolean;
}

/** Oldest first. Worktrees that a call could write but did not name are left out. */
export function recordedCalls(store: Store, session: string): RecordedCall[] {
  const rows = callsOfSession(store, session);
  const partsById = Map.groupBy(rows, ({ id, partOf }) => partOf ?? id);
  return rows
    .filter(({ partOf }) => partOf === null)
    .map(({ id, callId, kind, startedAt, outside }) => {
      const parts = partsById.get(id)?.filter(({ before, isNearby }) => before && !isNearby) ?? [];
      return {
        ...{ id, session, callId, kind, startedAt, outside },
        roots: parts.map(({ root }) => root),
        hasEnded: parts.length > 0 && parts.every(({ after }) => after),
        mayHaveChanged: parts.some(({ before, after }) => before !== after),
      };
    });
}
