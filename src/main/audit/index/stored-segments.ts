import { LocalizedError } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { Store } from '../../store/database.ts';
import { REDACTION_VERSION } from '../secret-patterns.ts';
import { segmentOf } from './row-set.ts';
import type { BuiltSegment, Segment, SegmentSpan } from './segment.ts';

/** An empty part. A segment without it may hold the words of secrets, so it is built again. */
const VERSION_PART = `redaction-${REDACTION_VERSION}`;
const CURRENT = `SELECT number, earliest, latest FROM audit_segments CROSS JOIN audit_segment_parts USING (number)
  WHERE name = '${VERSION_PART}'`;

/** The numbers of the segments that the log spans, newest first. The first is still growing. */
export function segmentNumbers(store: Store): number[] {
  const ends = store.get<{ first: number | null; last: number | null }>(
    'SELECT (SELECT min(id) FROM audit) AS first, (SELECT max(id) FROM audit) AS last',
  );
  if (!ends?.first || !ends.last) return [];
  const newest = segmentOf(ends.last);
  return Array.from({ length: newest - segmentOf(ends.first) + 1 }, (_, age) => newest - age);
}

export function storedSegment(store: Store, number: number): Segment | undefined {
  const span = store.get<SegmentSpan>(`${CURRENT} AND number = ?`, number);
  return (
    span && {
      ...span,
      part(name) {
        const sql = 'SELECT bytes FROM audit_segment_parts WHERE number = ? AND name = ?';
        const part = store.get<{ bytes: Buffer }>(sql, number, name);
        if (!part) throw new LocalizedError(msg('error.auditIndexDamaged', { number, name }));
        return part.bytes;
      },
    }
  );
}

/** The full segments that have no stored index. */
export function unindexedSegments(store: Store): number[] {
  const stored = new Set(store.all<SegmentSpan>(CURRENT).map(({ number }) => number));
  return segmentNumbers(store).filter((number, age) => age > 0 && !stored.has(number));
}

export function dropSegment(store: Store, number: number) {
  store.run('DELETE FROM audit_segments WHERE number = ?', number);
}

export function saveSegment(store: Store, { number, earliest, latest, parts }: BuiltSegment) {
  store.transaction(() => {
    dropSegment(store, number);
    store.run('INSERT INTO audit_segments VALUES (?, ?, ?)', number, earliest, latest);
    for (const [name, bytes] of Object.entries({ ...parts, [VERSION_PART]: Buffer.alloc(0) })) {
      store.run('INSERT INTO audit_segment_parts VALUES (?, ?, ?)', number, name, bytes);
    }
  });
}
