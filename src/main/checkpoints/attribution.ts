// Works out who changed each file, from the project's state before and after each call. Pure.
import { isWithin } from '../../shared/paths.ts';
import type { Conflict } from '../../shared/undo.ts';
import type { Entry } from './trees.ts';

/** Changes during a longer call may include files that the person saved. */
const SHORT_CALL_MS = 30_000;
/** How long another session's call with no reported end is taken to be running. */
export const LONGEST_CALL_MS = 10 * 60_000;

export interface PathChange {
  from?: Entry;
  to?: Entry;
  /** Comparable forms of the two entries. */
  fromState: string;
  toState: string;
  /** In a period with no reported end, the latest time at which the change can have been made. */
  end?: number;
}

/** The time from one checkpoint to a later one, and what changed in it. */
export interface Period {
  session: string;
  root: string;
  start: number;
  end: number;
  /** The period ends with the call. Otherwise it ends at some later checkpoint. */
  isReported: boolean;
  /** The call could write this worktree, but neither runs in it nor names it. */
  isNearby: boolean;
  /** Whether the call said that it would write this path. */
  names(path: string): boolean;
  /** Whether a change that the call does not name may be taken for its work. */
  writesUnnamed: boolean;
  changes: ReadonlyMap<string, PathChange>;
  /** For another session's call that is still running: the paths that it could change. */
  mayChange?: string[];
}

export interface History {
  root: string;
  /** The state before the session's first change. */
  target?: Entry;
  targetState: string;
  /** The state after its last change. */
  last?: Entry;
  lastState: string;
  lastEnd: number;
  conflict?: Conflict;
  /** A change is attributed to the session only because of when it was made. */
  isAssumed?: boolean;
}

const overlap = (a: Period, b: Period) => a !== b && a.start < b.end && b.start < a.end;

/** Whether the changes of `others`, one after another, make up the whole of `change`. */
function isExplainedBy(others: Period[], path: string, change: PathChange): boolean {
  let state = change.fromState;
  for (const other of others) {
    const step = other.changes.get(path);
    if (step?.fromState === state) state = step.toState;
  }
  return state === change.toState;
}

/** Whether the call names the path or runs in its project. A worktree inside a project counts as separate. */
const worksAt = (period: Period, path: string, all: Period[]) =>
  period.names(path) ||
  (!period.isNearby &&
    !all.some(({ root }) => root !== period.root && isWithin(root, period.root) && isWithin(path, root)));

function doubtAbout(period: Period, path: string, others: Period[]): Conflict | undefined {
  const isNamed = period.names(path);
  if (others.some((other) => other.session !== period.session && (!isNamed || other.names(path))))
    return 'other_session';
  const isShort = (period.changes.get(path)?.end ?? period.end) - period.start <= SHORT_CALL_MS;
  const isSure = isNamed ? period.isReported || isShort : period.writesUnnamed && isShort;
  return isSure ? undefined : 'unknown_author';
}

/** For each path that `own` changed, the state to go back to. `around` holds the other calls of the same time. */
export function attribute(own: Period[], around: Period[]): Map<string, History> {
  const histories = new Map<string, History>();
  const byStart = (periods: Period[]) => periods.toSorted((a, b) => a.start - b.start);
  const all = byStart([...own, ...around]).filter(({ changes, mayChange }) => changes.size > 0 || mayChange);
  for (const period of byStart(own).filter(({ changes }) => changes.size > 0)) {
    const concurrent = all.filter((other) => overlap(period, other));
    for (const [path, change] of period.changes) {
      const touching = concurrent
        .filter(({ session, start }) => session !== period.session || start < (change.end ?? Infinity))
        .filter((other) => other.changes.has(path) || other.mayChange?.some((folder) => isWithin(path, folder)));
      const others = touching.filter((other) => worksAt(other, path, [period, ...touching]));
      const isAway = !worksAt(period, path, touching);
      if (isAway && others.length > 0) continue;
      const likelier = others.filter((other) => other.isReported && (other.names(path) || !period.isReported));
      if (!(period.isReported && period.names(path)) && isExplainedBy(likelier, path, change)) continue;

      const history = histories.get(path) ?? {
        root: period.root,
        target: change.from,
        targetState: change.fromState,
        lastState: change.fromState,
        lastEnd: -Infinity,
      };
      histories.set(path, history);
      if (period.start >= history.lastEnd && change.fromState !== history.lastState)
        history.conflict ??= 'changed_between';
      history.conflict ??= isAway ? 'unknown_author' : doubtAbout(period, path, others);
      history.isAssumed ||= !period.names(path);
      const { to: last, toState: lastState, end: lastEnd = period.end } = change;
      if (lastEnd >= history.lastEnd) Object.assign(history, { last, lastState, lastEnd });
    }
  }
  return histories;
}
