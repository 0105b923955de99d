import type { AuditChart } from '../../shared/audit.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { Dictionary } from './index/dictionary.ts';
import type { LogIndex } from './index/log-index.ts';
import { matchingRows, timesOf } from './index/segment.ts';
import { facet, type Query } from './index/terms.ts';

const STEPS = [MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY];
const MOST_BARS = 72;
const SHORTEST_SPAN = 30 * MINUTE;

const stepFor = (span: number) =>
  STEPS.find((step) => span / step <= MOST_BARS) ?? Math.ceil(span / MOST_BARS / DAY) * DAY;

/** Every step is whole minutes, so the entries can be counted before the step is known. */
function countByMinute(index: LogIndex, query: Query) {
  const minutes: { at: number; allowed: number; denied: number }[] = [];
  let current: (typeof minutes)[number] | undefined;
  for (const segment of index.segments()) {
    const rows = matchingRows(segment, query);
    if (rows.length === 0) continue;
    const timeOf = timesOf(segment);
    const denied = new Dictionary(segment.part('facets')).rowsWith(facet('result', 'Denied'));
    for (const row of rows) {
      const at = Math.floor(timeOf(row) / MINUTE) * MINUTE;
      if (current?.at !== at) minutes.push((current = { at, allowed: 0, denied: 0 }));
      if (denied.has(row)) current.denied++;
      else current.allowed++;
    }
  }
  return minutes;
}

/** Bars begin on round times of the zone that is `utcOffset` minutes east of UTC. */
export function chartOf(index: LogIndex, query: Query, utcOffset: number, now: number): AuditChart {
  const minutes = countByMinute(index, query);
  if (minutes.length === 0) return { total: 0, stepMs: MINUTE, bars: [] };

  const last = minutes.reduce((latest, { at }) => Math.max(latest, at), Math.min(query.to - 1, now));
  const first = Number.isFinite(query.from)
    ? query.from
    : minutes.reduce((earliest, { at }) => Math.min(earliest, at), last - SHORTEST_SPAN);
  const stepMs = stepFor(last - first);
  const shift = utcOffset * MINUTE;
  const start = Math.floor((first + shift) / stepMs) * stepMs - shift;
  const barAt = (time: number) => Math.floor((time - start) / stepMs);

  const bars = Array.from({ length: barAt(Math.max(first, last)) + 1 }, (_, place) => ({
    from: new Date(start + place * stepMs).toISOString(),
    allowed: 0,
    denied: 0,
  }));
  for (const { at, allowed, denied } of minutes) {
    const bar = bars[barAt(at)];
    if (!bar) continue;
    bar.allowed += allowed;
    bar.denied += denied;
  }
  return { total: bars.reduce((sum, { allowed, denied }) => sum + allowed + denied, 0), stepMs, bars };
}
