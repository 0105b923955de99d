import type Database from 'better-sqlite3';
import { TupleMap } from '../../shared/tuple-map.ts';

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

/** SQLite triggers empty this cache when a row changes, so no writer can forget to and no revocation is late. */
export class AccessCache {
  readonly #db: Database.Database;
  readonly #values = new TupleMap<unknown>(MOST_ENTRIES);

  constructor(db: Database.Database) {
    this.#db = db;
    db.function('access_changed', () => void this.#values.clear());
    for (const table of TABLES) {
      for (const event of ['INSERT', 'UPDATE', 'DELETE']) {
        db.exec(
          `CREATE TEMP TRIGGER ${table}_${event} AFTER ${event} ON main.${table} BEGIN SELECT access_changed(); END`,
        );
      }
    }
  }

  /** The result of `read`, kept until one of the tables changes. Callers must not alter it. */
  get<Value>(key: readonly unknown[], read: () => Value): Value {
    const kept = this.#values.get(key);
    if (kept !== undefined) return kept as Value;
    // Do not cache inside a transaction, which may be rolled back.
    if (this.#db.inTransaction) return read();
    const value = read();
    if (value !== undefined) this.#values.set(key, value);
    return value;
  }
}
