// Without sign-in, a browser holds a short-lived board key in place of a session.
import type { Store } from '../store/database.ts';
import { listKeys, revokeKey } from '../store/keys.ts';
import { daysFrom, issueKey } from './keys.ts';

const NAME = 'Browser';
const DAYS = 7;

export const issueBrowserKey = (store: Store, userId: string, now: number) =>
  issueKey(store, { userId }, NAME, daysFrom(now, DAYS));

export function revokeBrowserKeys(store: Store, userId: string, now: number, exceptId?: string) {
  for (const { id, name, expiresAt } of listKeys(store, { userId })) {
    const isBrowserKey = name === NAME && expiresAt !== null && expiresAt <= daysFrom(now, DAYS);
    if (isBrowserKey && id !== exceptId) revokeKey(store, { userId }, id);
  }
}
