import type { CheckpointedCall, NoCheckpoint, OutsideEffect } from '../../shared/undo.ts';
import type { Store } from './database.ts';

export interface StoredCall {
  id: number;
  session: string;
  callId: string | null;
  kind: CheckpointedCall['kind'];
  root: string;
  startedAt: number;
  endedAt: number | null;
  before: string | null;
  after: string | null;
  noCheckpoint: NoCheckpoint | null;
  isBackground: boolean;
  /** The call's first row, if this one is for a further project or worktree. */
  partOf: number | null;
  /** The call could write this worktree, but neither runs in it nor names it. */
  isNearby: boolean;
  /** The paths that its checkpoints cover. */
  paths: string[];
  /** The paths that a command names for writing or deleting, and its root if it may change others. */
  writes: string[];
  outside: OutsideEffect[];
}

type Row = Omit<StoredCall, 'isBackground' | 'isNearby' | 'paths' | 'writes' | 'outside'> & {
  isBackground: number;
  isNearby: number;
  paths: string;
  writes: string;
  outside: string;
};

function select(store: Store, where: string, ...values: unknown[]): StoredCall[] {
  const rows = store.all<Row>(
    `SELECT id, session, call_id AS callId, kind, root, started_at AS startedAt, ended_at AS endedAt,
       tree_before AS before, tree_after AS after, no_checkpoint AS noCheckpoint, is_background AS isBackground,
       part_of AS partOf, is_nearby AS isNearby, paths, writes, outside
     FROM checkpointed_calls WHERE ${where}`,
    ...values,
  );
  return rows.map((row) => ({
    ...row,
    isBackground: row.isBackground === 1,
    isNearby: row.isNearby === 1,
    paths: JSON.parse(row.paths) as string[],
    writes: JSON.parse(row.writes) as string[],
    outside: JSON.parse(row.outside) as OutsideEffect[],
  }));
}

/** The rows of one call. */
export const partsOfCall = (store: Store, session: string, id: number) =>
  select(store, 'session = ? AND id >= ? AND coalesce(part_of, id) = ? ORDER BY id', session, id, id);

export const callsOfSession = (store: Store, session: string) => select(store, 'session = ? ORDER BY id', session);

/** A client may give two calls the same id, or none, and then the latest is meant. */
export const findCallId = (store: Store, session: string, callId: string | null) =>
  store.get<{ id: number }>(
    `SELECT coalesce(part_of, id) AS id FROM checkpointed_calls AS calls
     WHERE session = ? AND call_id IS ? AND kind != 'undo' ORDER BY calls.id DESC LIMIT 1`,
    session,
    callId,
  )?.id;

/** At most two, which is enough to know that `start` is ambiguous. */
export const sessionsBeginning = (store: Store, start: string) =>
  store
    .all<{ session: string }>(
      `SELECT DISTINCT session FROM checkpointed_calls WHERE session >= ? AND session < ? || char(0x10FFFF)
       ORDER BY session LIMIT 2`,
      start,
      start,
    )
    .map(({ session }) => session);

export const latestSessionIn = (store: Store, folder: string) =>
  store.get<{ session: string }>(
    `SELECT session FROM checkpointed_calls
     WHERE tree_before IS NOT NULL AND NOT is_nearby AND substr(? || '/', 1, length(root) + 1) = root || '/'
     ORDER BY length(root) DESC, id DESC LIMIT 1`,
    folder,
  )?.session;

/** A call with no reported end is taken to last `longestMs`. */
export const callsDuring = (store: Store, from: number, until: number, longestMs: number) =>
  select(
    store,
    'started_at <= ? AND coalesce(ended_at, started_at + ?) >= ? AND tree_before IS NOT NULL ORDER BY started_at',
    until,
    longestMs,
    from,
  );

type NewCall = Omit<StoredCall, 'id' | 'endedAt' | 'after'>;

function insertRow(store: Store, call: NewCall): number {
  const { lastInsertRowid } = store.run(
    `INSERT INTO checkpointed_calls
       (session, call_id, kind, root, started_at, tree_before, no_checkpoint, is_background, part_of, is_nearby,
        paths, writes, outside)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[call.session, call.callId, call.kind, call.root, Math.floor(call.startedAt), call.before, call.noCheckpoint],
    ...[Number(call.isBackground), call.partOf, Number(call.isNearby)],
    ...[call.paths, call.writes, call.outside].map((list) => JSON.stringify(list)),
  );
  return Number(lastInsertRowid);
}

/** Stores the rows of one call, and returns the id of the first. */
export const insertCall = (store: Store, parts: Omit<NewCall, 'partOf'>[]) =>
  store.transaction(() => {
    let first: number | undefined;
    for (const part of parts) {
      const id = insertRow(store, { ...part, partOf: first ?? null });
      first ??= id;
    }
    return first;
  });

export function endCall(store: Store, id: number, after: string, endedAt: number) {
  store.run(
    'UPDATE checkpointed_calls SET tree_after = ?, ended_at = ? WHERE id = ? AND tree_before IS NOT NULL',
    after,
    Math.floor(endedAt),
    id,
  );
}

export const markBackground = (store: Store, id: number) =>
  store.run('UPDATE checkpointed_calls SET is_background = 1 WHERE id = ?', id);

/** Newest first. */
export const treesOfCalls = (store: Store) =>
  store.all<Pick<StoredCall, 'id' | 'startedAt' | 'before' | 'after'>>(
    `SELECT id, started_at AS startedAt, tree_before AS before, tree_after AS after
     FROM checkpointed_calls WHERE no_checkpoint IS NOT 'expired' ORDER BY id DESC`,
  );

/** Each session keeps one empty row, so that an undo can say that its earlier checkpoints are gone. */
export function expireCalls(store: Store, lastId: number) {
  store.transaction(() => {
    store.run(
      `DELETE FROM checkpointed_calls
       WHERE id <= ? AND id NOT IN (SELECT max(id) FROM checkpointed_calls WHERE id <= ? GROUP BY session)`,
      lastId,
      lastId,
    );
    store.run(
      `UPDATE checkpointed_calls SET tree_before = NULL, tree_after = NULL, no_checkpoint = 'expired', part_of = NULL,
         paths = '[]', writes = '[]', outside = '[]'
       WHERE id <= ? AND no_checkpoint IS NOT 'expired'`,
      lastId,
    );
  });
}
