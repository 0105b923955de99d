import type { Settings } from '../../shared/settings.ts';
import { HOUR, SECOND } from '../../shared/time.ts';

/** How long a question waits. Away lengthens that only for a caller that has said how long it can wait. */
export function waitFor({ away, awayHours, timeoutSeconds }: Settings, patienceMs?: number): number {
  const usual = timeoutSeconds * SECOND;
  return patienceMs === undefined ? usual : Math.min(away ? awayHours * HOUR : usual, patienceMs);
}
