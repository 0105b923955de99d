import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time.ts';
import type { useWords } from './words.ts';

export function roughly(ms: number): [count: number, unit: 'day' | 'hour' | 'minute' | 'second'] {
  if (ms >= 2 * DAY) return [Math.round(ms / DAY), 'day'];
  if (ms >= HOUR) return [Math.round(ms / HOUR), 'hour'];
  return ms >= MINUTE ? [Math.round(ms / MINUTE), 'minute'] : [Math.ceil(ms / SECOND), 'second'];
}

/** "22 h left". */
export function timeLeftOf(ms: number, words: ReturnType<typeof useWords>): string {
  const [count, unit] = roughly(ms);
  return count > 0 ? words(`left.${unit}`, { amount: count }) : words('expired');
}
