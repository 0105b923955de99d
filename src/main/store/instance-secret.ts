import { randomBytes } from 'node:crypto';
import type { Store } from './database.ts';

/** Made on first use. */
export function instanceSecret(store: Store): Buffer {
  const stored = store.get<{ secret: Buffer }>('SELECT secret FROM instance_secret')?.secret;
  if (stored) return stored;
  const secret = randomBytes(32);
  store.run('INSERT INTO instance_secret (only, secret) VALUES (1, ?)', secret);
  return secret;
}
