import { msg, explained } from '../../shared/messages/index.ts';
import { DAY } from '../../shared/time.ts';
import type { Store } from '../store/database.ts';
import { SEGMENT_ROWS } from './index/row-set.ts';
import { dropSegment, segmentNumbers, storedSegment } from './index/stored-segments.ts';
import { appendEntry } from './log.ts';

const BATCH_ROWS = 128;
const EXPIRED = 'FROM audit WHERE id >= ? AND id < ? AND at < ?';

function recordPruning(store: Store, companyId: string, retentionDays: number, cutoff: number) {
  appendEntry(store, companyId, {
    kind: 'change',
    callerId: 'assent',
    callerName: 'Assent',
    result: 'Allowed',
    resource: 'Audit retention',
    ...explained(msg('change.pruneAudit')),
    details: JSON.stringify({ retentionDays, before: new Date(cutoff).toISOString() }),
    sensitive: false,
  });
}

/** Removes expired entries, one small batch a step. Each step yields the companies that lost some. */
export function* prune(store: Store, retentionDays: number, now: number): Generator<string[]> {
  const cutoff = now - retentionDays * DAY;
  const recorded = new Set<string>();
  for (const number of segmentNumbers(store).reverse()) {
    if ((storedSegment(store, number)?.earliest ?? 0) >= cutoff) continue;
    for (let id = number * SEGMENT_ROWS; id < (number + 1) * SEGMENT_ROWS; id += BATCH_ROWS) {
      const batch = [id, id + BATCH_ROWS, cutoff];
      const companyIds = store
        .all<{ company_id: string }>(`SELECT DISTINCT company_id ${EXPIRED}`, ...batch)
        .map(({ company_id }) => company_id);
      if (companyIds.length > 0) {
        store.transaction(() => {
          // Write the record of the pruning first, so that the highest id survives and SQLite never reuses an id.
          for (const companyId of companyIds) {
            if (!recorded.has(companyId)) recordPruning(store, companyId, retentionDays, cutoff);
            recorded.add(companyId);
          }
          store.run(`DELETE ${EXPIRED}`, ...batch);
          dropSegment(store, number);
        });
      }
      yield companyIds;
    }
  }
}
