import type { AuditPage } from '../../shared/audit.ts';
import { extendStreak, type Streak, type Streaks } from './index/answers.ts';
import type { LogIndex } from './index/log-index.ts';
import { SEGMENT_ROWS, segmentOf } from './index/row-set.ts';
import { matchingRows } from './index/segment.ts';
import type { Query } from './index/terms.ts';
import { toEntry, type AuditRow } from './log.ts';

export interface Paging {
  limit: number;
  before?: number;
}

function* matchingIds(index: LogIndex, query: Query, before: number): Generator<number> {
  for (const segment of index.segments(segmentOf(before))) {
    for (const row of matchingRows(segment, query)) {
      const id = segment.number * SEGMENT_ROWS + row;
      if (id < before) yield id;
    }
  }
}

export function findPage(index: LogIndex, query: Query, { limit, before = Infinity }: Paging): AuditPage {
  const ids = [...matchingIds(index, query, before).take(limit + 1)];
  const rows = index.store.all<AuditRow>(
    'SELECT * FROM audit WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id DESC',
    JSON.stringify(ids.slice(0, limit)),
  );
  return { entries: rows.map(toEntry), next: ids.length > limit ? ids[limit - 1] : undefined };
}

export const countMatches = (index: LogIndex, query: Query) =>
  index.segments().reduce((sum, segment) => sum + matchingRows(segment, query).length, 0);

/** The scopes that a person has allowed at least that often in a row, most often first. */
export function findRepeatedAllows(
  index: LogIndex,
  companyId: string,
  atLeast: number,
): { key: string; count: number }[] {
  const streaks: Record<string, Streak> = {};
  for (const segment of [...index.segments()].reverse()) {
    const later = (JSON.parse(segment.part('streaks').toString()) as Streaks)[companyId] ?? {};
    for (const [key, streak] of Object.entries(later)) extendStreak(streaks, key, streak);
  }
  return Object.entries(streaks)
    .flatMap(([key, { allowed }]) => (allowed >= atLeast ? { key, count: allowed } : []))
    .sort((a, b) => b.count - a.count);
}
