import type { Store } from './database.ts';

/** Every table that identification or authorization reads. */
const TABLES = [
  'users',
  'companies',
  'agents',
  'keys',
  'projects',
  'members',
  'grants',
  'tasks',
  'runs',
  'private_resources',
];
const MOST_ENTRIES = 5000;

const caches = new WeakMap<Store, Map<string, unknown>>();

/** SQLite itself empties the cache as a row changes, so no writer can forget to and no revocation is late. */
function watch(store: Store): Map<string, unknown> {
  const cache = new Map<string, unknown>();
  store.db.function('access_changed', () => void cache.clear());
  for (const table of TABLES) {
    for (const event of ['INSERT', 'UPDATE', 'DELETE']) {
      store.db.exec(
        `CREATE TEMP TRIGGER ${table}_${event} AFTER ${event} ON main.${table} BEGIN SELECT access_changed(); END`,
      );
    }
  }
  caches.set(store, cache);
  return cache;
}

/** What `read` makes of those tables, kept until one of them changes. Callers must not alter it. */
export function cached<Value>(store: Store, key: string, read: () => Value): Value {
  // What a transaction sees may yet be rolled back.
  if (store.db.inTransaction) return read();
  const cache = caches.get(store) ?? watch(store);
  if (cache.has(key)) return cache.get(key) as Value;
  const value = read();
  if (cache.size >= MOST_ENTRIES) cache.clear();
  if (value !== undefined) cache.set(key, value);
  return value;
}
