import { create } from 'zustand';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { roughly, timeLeftOf } from './durations.ts';
import { useLanguage } from './messages.ts';
import { useWords } from './words.ts';

/** One clock for every time on screen. A subscriber renders again only when its own number changes. */
const useClock = create(() => Date.now());
setInterval(() => useClock.setState(Date.now(), true), SECOND);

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

/** Kept current. */
export function TimeLeft({ until }: { until: string }) {
  const words = useWords();
  return <Time at={until}>{useClock((now) => timeLeftOf(Date.parse(until) - now, words))}</Time>;
}
