import { useState, type KeyboardEvent } from 'react';
import type { AuditChart } from '../../shared/audit.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';

function periodOf(start: number, stepMs: number, language: string): string {
  if (stepMs < DAY) {
    const format = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' });
    return format.formatRange(start, start + stepMs);
  }
  // Measure from noon, since daylight saving time shifts the start of a day by an hour.
  const format = new Intl.DateTimeFormat(language, { dateStyle: 'medium' });
  return format.formatRange(start + 12 * HOUR, start + stepMs - 12 * HOUR);
}

interface Props {
  chart: AuditChart;
  /** Changes are neither allowed nor denied. */
  isOfChanges: boolean;
  onZoom: (from: string, to: string) => void;
}

/** Entries over time. It is one tab stop: arrows walk the bars, and Enter or a click shows only that period. */
export function Chart({ chart: { total, stepMs, bars }, isOfChanges, onZoom }: Props) {
  const [t, language] = [useMessages(), useLanguage()];
  const [pointed, setPointed] = useState<number>();
  const startOf = (place: number) => Date.parse(bars[0]?.from ?? '') + place * stepMs;
  const highest = Math.max(...bars.map(({ allowed, denied }) => allowed + denied));
  const bar = pointed === undefined ? undefined : bars[pointed];
  const count = bar ? bar.allowed + bar.denied : total;
  const denied = bar?.denied ?? bars.reduce((sum, each) => sum + each.denied, 0);
  const amount = (value: number) => ({ count: value, amount: value.toLocaleString(language) });
  const period = bar
    ? periodOf(Date.parse(bar.from), stepMs, language)
    : periodOf(startOf(0), stepMs * bars.length, language);

  function zoom(place: number) {
    setPointed(undefined);
    onZoom(new Date(startOf(place)).toISOString(), new Date(startOf(place + 1)).toISOString());
  }

  function onKeyDown({ key }: KeyboardEvent) {
    const last = bars.length - 1;
    const moves: Record<string, number> = {
      ArrowLeft: (pointed ?? last + 1) - 1,
      ArrowRight: (pointed ?? -1) + 1,
      Home: 0,
      End: last,
    };
    const next = moves[key];
    if (next !== undefined) setPointed(Math.max(0, Math.min(last, next)));
    else if (key === 'Enter' && pointed !== undefined) zoom(pointed);
  }

  return (
    <figure className="chart" data-changes={isOfChanges ? '' : undefined}>
      <figcaption className="row">
        <strong>{t('entries', amount(count))}</strong>
        {!isOfChanges && (
          <>
            <span className="key allowed">{t('allowedCount', amount(count - denied))}</span>
            <span className="key denied">{t('deniedCount', amount(denied))}</span>
          </>
        )}
        <span className="period muted truncate">{period}</span>
      </figcaption>
      <div
        className="bars"
        role="slider"
        tabIndex={0}
        aria-label={t('chart')}
        aria-valuemin={0}
        aria-valuemax={bars.length - 1}
        aria-valuenow={pointed ?? bars.length - 1}
        aria-valuetext={`${period}: ${t('entries', amount(count))}, ${t('deniedCount', amount(denied))}`}
        onKeyDown={onKeyDown}
        onBlur={() => setPointed(undefined)}
        onPointerLeave={() => setPointed(undefined)}
      >
        {bars.map((each, place) => (
          <div
            key={each.from}
            data-pointed={place === pointed ? '' : undefined}
            onPointerMove={() => setPointed(place)}
            onClick={() => zoom(place)}
          >
            {(['allowed', 'denied'] as const).map(
              (part) =>
                each[part] > 0 && (
                  <i key={part} className={part} style={{ height: `${(100 * each[part]) / highest}%` }} />
                ),
            )}
          </div>
        ))}
      </div>
    </figure>
  );
}
