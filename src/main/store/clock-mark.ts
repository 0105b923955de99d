import type { Store } from './database.ts';

/** The gate's time when it was last saved, and how far that was ahead of the system's clock. */
export interface ClockMark {
  time: number;
  lead: number;
}

export function readClockMark(store: Store): ClockMark | undefined {
  const row = store.get<{ value: string }>(`SELECT value FROM settings WHERE name = 'clock'`);
  return row && (JSON.parse(row.value) as ClockMark);
}

export function writeClockMark(store: Store, mark: ClockMark) {
  store.run(`INSERT OR REPLACE INTO settings (name, value) VALUES ('clock', ?)`, JSON.stringify(mark));
}

const EARLIER = `SET expires_at = strftime('%Y-%m-%dT%H:%M:%fZ', expires_at, ?) WHERE expires_at IS NOT NULL`;

/** Moves the expiry of every stored allow, key and run earlier. Denies and asks keep their dates. */
export function endGrantsEarlier(store: Store, byMs: number) {
  const shift = `-${byMs / 1000} seconds`;
  store.run(`UPDATE rules ${EARLIER} AND result = 'Allowed'`, shift);
  store.run(`UPDATE keys ${EARLIER}`, shift);
  store.run(`UPDATE runs ${EARLIER}`, shift);
  store.run(`UPDATE links ${EARLIER}`, shift);
  // A token's expiry is signed and cannot be moved, so the secret is replaced, which ends all tokens and sign-ins.
  store.run('DELETE FROM instance_secret');
}
