import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LiveEvents } from '../../shared/events.ts';
import type { Settings } from '../../shared/settings.ts';
import { DAY } from '../../shared/time.ts';
import type { Store } from '../store/database.ts';
import { checkpointInBackground } from './wal-checkpoints.ts';
import { unindexedSegments } from './index/stored-segments.ts';
import type { AuditReader } from './reader.ts';
import { prune } from './retention.ts';

/** The delay between a write and the update of the index. */
const SETTLE_MS = 500;

/** Indexes the log as it grows and, where a retention is set, prunes it once a day. Returns the function that stops it. */
export function maintainAudit(store: Store, reader: AuditReader, events: LiveEvents, settings: () => Settings) {
  // Always, not only while pruning: SQLite also leaves copies of a row behind when it moves one.
  store.db.pragma('secure_delete = ON');
  const noteEntry = checkpointInBackground(store, reader);
  let isClosed = false;
  let work = Promise.resolve();
  let soon: NodeJS.Timeout | undefined;
  let tomorrow: NodeJS.Timeout | undefined;
  let pruned: { days: number; at: number } | undefined;

  async function pruneIfDue() {
    const days = settings().retentionDays;
    if (days === null || (pruned?.days === days && Date.now() - pruned.at < DAY)) return;
    pruned = { days, at: Date.now() };
    clearTimeout(tomorrow);
    tomorrow = setTimeout(schedule, DAY).unref();

    const affected = new Set<string>();
    for (const companyIds of prune(store, days, pruned.at)) {
      if (companyIds.length > 0) reader.noteRemoval();
      for (const companyId of companyIds) affected.add(companyId);
      await nextTurn();
      if (isClosed) return;
      // Stop at once if the retention was changed meanwhile.
      if (settings().retentionDays !== days) {
        pruned = undefined;
        break;
      }
    }
    for (const companyId of affected) events.publish({ topic: 'audit', companyId });
  }

  async function catchUp() {
    soon = undefined;
    if (!isClosed) await pruneIfDue();
    for (const number of isClosed ? [] : unindexedSegments(store)) {
      if (!isClosed) await reader.run('indexSegment', number);
    }
  }

  function schedule() {
    soon ??= setTimeout(() => void (work = work.then(catchUp).catch(console.error)), SETTLE_MS).unref();
  }

  const stopListening = events.subscribe(({ topic }) => {
    if (topic === 'audit') noteEntry();
    if (topic === 'audit' || topic === 'settings') schedule();
  });
  schedule();
  return () => {
    isClosed = true;
    stopListening();
    clearTimeout(soon);
    clearTimeout(tomorrow);
    return work;
  };
}
