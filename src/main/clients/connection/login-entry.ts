import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { Host } from './host.ts';

/** Each data folder has its own XDG autostart entry, so that trying Assent on a second one leaves the first alone. */
export function autostartFile({ home, env, dataFolder }: Omit<Host, 'appRoot'>): string {
  const suffix = dataFolder === join(home, '.assent') ? '' : `-${hash('sha256', dataFolder).slice(0, 8)}`;
  return join(env.XDG_CONFIG_HOME || join(home, '.config'), 'autostart', `assent${suffix}.desktop`);
}
