import { useSyncExternalStore } from 'react';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { roughly, timeLeftOf } from './durations.ts';
import { useLanguage } from './messages.ts';
import { useWords } from './words.ts';

const listeners = new Set<() => void>();
let timer: number | undefined;

/** One timer for every time on screen. It stops with the last of them, since the hidden dialog must not wake up. */
function onEachSecond(listener: () => void) {
  if (listeners.size === 0) timer = window.setInterval(() => listeners.forEach((each) => each()), SECOND);
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

/** Renders again only when the value changes. */
export function useClock<Value extends string | number>(valueAt: (now: number) => Value): Value {
  return useSyncExternalStore(onEachSecond, () => valueAt(Date.now()));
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
  return <Time at={until}>{useClock((now) => timeLeftOf(Date.parse(until) - now, words))}</Time>;
}
