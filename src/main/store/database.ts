import { closeSync, existsSync, openSync } from 'node:fs';
import Database from 'better-sqlite3';
import { AssentError } from '../../shared/errors.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** SQLite with its statements prepared once. Rows are typed by the caller, beside the query. */
export class Store {
  readonly db: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #inTransaction: Database.Transaction<(work: () => void) => void>;

  constructor(db: Database.Database) {
    this.db = db;
    this.#inTransaction = db.transaction((work: () => void) => work());
  }

  #statement(sql: string) {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.db.prepare(sql)));
    return statement;
  }

  get<Row>(sql: string, ...values: unknown[]) {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]) {
    return this.#statement(sql).all(...values) as Row[];
  }

  run(sql: string, ...values: unknown[]) {
    return this.#statement(sql).run(...values);
  }

  transaction<T>(work: () => T): T {
    let result!: T;
    this.#inTransaction.immediate(() => (result = work()));
    return result;
  }

  close() {
    this.db.close();
  }
}

const versionOf = (db: Database.Database) => db.pragma('user_version', { simple: true }) as number;

/** Looks through a read-only connection, so that a refused database is left as it was. */
function refuseNewer(file: string) {
  const db = new Database(file, { readonly: true });
  try {
    const version = versionOf(db);
    if (version <= MIGRATIONS.length) return;
    throw new AssentError(
      'unavailable',
      `${file} was written by a newer Assent (format ${version}; this one reads up to ${MIGRATIONS.length}). ` +
        'It has not been changed. Upgrade Assent to open it.',
    );
  } finally {
    db.close();
  }
}

function migrate(db: Database.Database) {
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(versionOf(db))) db.exec(migration);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  }).immediate();
}

export function openStore(file: string): Store {
  if (existsSync(file)) refuseNewer(file);
  else closeSync(openSync(file, 'a', 0o600));

  const db = new Database(file);
  db.pragma('journal_mode = WAL');
  // A commit survives the process being killed, without waiting for the disk on every decision.
  db.pragma('synchronous = NORMAL');
  db.pragma('foreign_keys = ON');
  if (versionOf(db) < MIGRATIONS.length) migrate(db);
  return new Store(db);
}
