import { create } from 'zustand';
import { useLanguage } from './messages.ts';
import { useWords } from './words.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** One clock for every time on screen. A subscriber renders again only when its own number changes. */
const useClock = create(() => Date.now());
setInterval(() => useClock.setState(Date.now(), true), SECOND);

function roughly(ms: number): [count: number, unit: 'day' | 'hour' | 'minute' | 'second'] {
  if (ms >= 2 * DAY) return [Math.round(ms / DAY), 'day'];
  if (ms >= HOUR) return [Math.round(ms / HOUR), 'hour'];
  return ms >= MINUTE ? [Math.round(ms / MINUTE), 'minute'] : [Math.ceil(ms / SECOND), 'second'];
}

export const formatDateTime = (at: string, language: string) =>
  new Date(at).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'medium' });

function Time({ at, children }: { at: string; children: string }) {
  return (
    <time dateTime={at} title={formatDateTime(at, useLanguage())}>
      {children}
    </time>
  );
}

/** "5 minutes ago", kept current; "Never" for no time. */
export function RelativeTime({ at }: { at: string | null | undefined }) {
  const [words, language] = [useWords(), useLanguage()];
  const minutes = useClock((now) => (at ? Math.floor((now - Date.parse(at)) / MINUTE) : 0));
  if (!at) return words('never');
  const [count, unit] = roughly(minutes * MINUTE);
  return (
    <Time at={at}>{minutes < 1 ? words('justNow') : new Intl.RelativeTimeFormat(language).format(-count, unit)}</Time>
  );
}

/** "22 h left", kept current. */
export function TimeLeft({ until }: { until: string }) {
  const words = useWords();
  const text = useClock((now) => {
    const [count, unit] = roughly(Date.parse(until) - now);
    return count > 0 ? words(`left.${unit}`, { amount: count }) : words('expired');
  });
  return <Time at={until}>{text}</Time>;
}
