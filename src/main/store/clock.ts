import os from 'node:os';
import { endGrantsEarlier, readClockMark, writeClockMark } from './clock-mark.ts';
import type { Store } from './database.ts';

/** The system's uptime costs a file read, so it is looked at only once the wall clock has moved this far. */
const UPTIME_STEP_MS = 100;
const MARK_STEP_MS = 1000;
/** A setback up to this size, such as an NTP correction, is absorbed by running that much ahead of the system. */
const SMALL_SETBACK_MS = 60_000;

/**
 * The wall clock, except that it never runs backwards or stands still: setting it back must not lengthen a grant.
 * Only the system's uptime counts sleep and cannot be set.
 */
function steadyClock(lead: number): (wall: number) => number {
  let [lookedAt, asleep, offset] = [-Infinity, -Infinity, -Infinity];
  const steady = (wall: number, atLeast = wall) => {
    const awake = performance.now();
    if (Math.abs(wall - lookedAt) >= UPTIME_STEP_MS) {
      [lookedAt, asleep] = [wall, Math.max(asleep, os.uptime() * 1000 - awake)];
    }
    offset = Math.max(offset, atLeast - awake - asleep);
    return Math.round(awake + asleep + offset);
  };
  steady(Date.now(), Date.now() + lead);
  return steady;
}

/**
 * How far ahead of the system the gate starts. After a large setback it follows the system again, and each grant keeps
 * the time that it had left: if it stayed ahead, one wrong date would skew it permanently.
 */
function settleSetback(store: Store): number {
  const [mark, wall] = [readClockMark(store), Date.now()];
  if (!mark) return 0;
  const setback = Math.max(mark.time - wall, mark.lead);
  if (setback <= SMALL_SETBACK_MS) return Math.max(0, mark.time - wall);
  store.transaction(() => {
    endGrantsEarlier(store, setback);
    writeClockMark(store, { time: wall, lead: 0 });
  });
  return 0;
}

/** The gate's time. It is saved as it is used, so that the next start can detect a clock that was set back. */
export function gateClock(store: Store): () => number {
  const steady = steadyClock(settleSetback(store));
  let marked = { time: -Infinity, lead: 0 };
  return () => {
    const wall = Date.now();
    const time = steady(wall);
    const lead = time - wall;
    const isDue = time - marked.time >= MARK_STEP_MS || Math.abs(lead - marked.lead) >= MARK_STEP_MS;
    if (!isDue || store.isInTransaction) return time;
    marked = { time, lead };
    try {
      writeClockMark(store, marked);
    } catch {
      // A full disk is reported by the write that this time was read for.
    }
    return time;
  };
}
