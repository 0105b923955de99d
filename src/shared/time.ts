// In milliseconds.
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The time that a question has left, in the unit that suits it. */
export function countdownOf(ms: number): [count: number, unit: 'second' | 'minute' | 'hour'] {
  if (ms > 2 * HOUR) return [Math.round(ms / HOUR), 'hour'];
  return ms > 5 * MINUTE ? [Math.ceil(ms / MINUTE), 'minute'] : [Math.max(0, Math.ceil(ms / SECOND)), 'second'];
}

/** Whether a later change to a file would give it another time. One within the same tick of the disk's clock would not. */
export const isSettledTime = (fileTimeMs: number, now: number) =>
  fileTimeMs < now - (fileTimeMs % SECOND === 0 ? 2000 : 20);
