import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LiveEvent } from '../../shared/events.ts';
import type { Settings } from '../../shared/settings.ts';
import { DAY } from '../../shared/time.ts';
import { checkpointInBackground } from './checkpoints.ts';
import { unindexedSegments } from './index/stored-segments.ts';
import { readerOf, type ReaderHost } from './reader.ts';
import { prune } from './retention.ts';

/** How long writes gather before the index looks at them. */
const SETTLE_MS = 500;

interface UpkeepHost extends ReaderHost {
  snapshots: { settings: Settings };
  events: { subscribe(listener: (event: LiveEvent) => void): () => void; publish(event: LiveEvent): void };
}

/** Indexes the log as it grows and, where a retention is set, prunes it once a day. An idle gate does nothing else. */
export function maintainAudit(host: UpkeepHost) {
  const { store, events, snapshots } = host;
  // Always, not only while pruning: SQLite also leaves copies of a row behind when it moves one.
  store.db.pragma('secure_delete = ON');
  const reader = readerOf(host);
  const noteEntry = checkpointInBackground(store, reader);
  let isClosed = false;
  let work = Promise.resolve();
  let soon: NodeJS.Timeout | undefined;
  let tomorrow: NodeJS.Timeout | undefined;
  let pruned: { days: number; at: number } | undefined;

  async function pruneIfDue() {
    const days = snapshots.settings.retentionDays;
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
      // Someone who sees their mistake in time keeps the rest.
      if (snapshots.settings.retentionDays !== days) {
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
  host.onClose(() => {
    isClosed = true;
    stopListening();
    clearTimeout(soon);
    clearTimeout(tomorrow);
    return work;
  });
}
