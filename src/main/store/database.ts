import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { AssentError, localizedOf } from '../../shared/errors.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import { quoteWord } from '../../shared/quoting.ts';
import { AccessCache } from './access-cache.ts';
import { backupPath, latestBackup, listBackups, writeWhole, backUp } from './backups.ts';
import { FileGuard } from './file-guard.ts';
import { flawOf, versionOf, type Flaw } from './inspect.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { RuleHits } from './rule-hits.ts';
import { explained, explainingFaults } from './storage-faults.ts';

/** More bytes than an ordinary decision writes. */
const PROBE_BYTES = 32 * 1024;

/** SQLite with its statements prepared once. Rows are typed by the caller, beside the query. */
export class Store {
  readonly db: Database.Database;
  readonly ruleHits = new RuleHits(this);
  readonly #file: string;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #runningBackups = new Set<string>();
  readonly #inTransaction: Database.Transaction<(work: () => void) => void>;
  #guard?: FileGuard;
  #cache?: AccessCache;
  #afterCommit: (() => void)[] = [];
  #depth = 0;

  constructor(db: Database.Database) {
    this.db = db;
    this.#file = db.name;
    this.#inTransaction = db.transaction((work: () => void) => work());
  }

  /** Counted here, since the driver's own property is slow to read. */
  get isInTransaction() {
    return this.#depth > 0;
  }

  /** From now on, nothing is written once the database is no longer at its path. */
  guardFile(): FileGuard {
    return (this.#guard ??= new FileGuard(this.#file));
  }

  /** Why nothing can be saved, if the database is no longer at its path. */
  currentFault(): Message | undefined {
    this.#guard?.check();
    return this.#guard?.fault;
  }

  assertInPlace() {
    explainingFaults(this.#file, () => this.#guard?.check());
    this.#guard?.throwIfLost();
  }

  #statement(sql: string) {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.db.prepare(sql)));
    return statement;
  }

  get<Row>(sql: string, ...values: unknown[]) {
    return explainingFaults(this.#file, () => this.#statement(sql).get(...values) as Row | undefined);
  }

  all<Row>(sql: string, ...values: unknown[]) {
    return explainingFaults(this.#file, () => this.#statement(sql).all(...values) as Row[]);
  }

  run(sql: string, ...values: unknown[]) {
    if (!this.isInTransaction) this.assertInPlace();
    return explainingFaults(this.#file, () => this.#statement(sql).run(...values));
  }

  transaction<T>(work: () => T): T {
    if (!this.isInTransaction) this.assertInPlace();
    let result!: T;
    const pending = this.#afterCommit.length;
    this.#depth++;
    try {
      explainingFaults(this.#file, () => this.#inTransaction.immediate(() => (result = work())));
    } catch (error) {
      this.#afterCommit.length = pending;
      throw error;
    } finally {
      this.#depth--;
    }
    if (!this.isInTransaction) for (const action of this.#afterCommit.splice(0)) action();
    return result;
  }

  /** A transaction that waits for the disk, so that it survives a power cut. */
  syncedTransaction<T>(work: () => T): T {
    this.ruleHits.save();
    this.db.pragma('synchronous = FULL');
    try {
      return this.transaction(work);
    } finally {
      this.db.pragma('synchronous = NORMAL');
    }
  }

  /** Defers a change to memory until the open transaction commits, and drops it on a rollback. */
  afterCommit(action: () => void) {
    if (this.isInTransaction) this.#afterCommit.push(action);
    else action();
  }

  /** Caches a value that is read from the tables of `AccessCache`. */
  cached<Value>(key: readonly unknown[], read: () => Value): Value {
    return (this.#cache ??= new AccessCache(this.db)).get(key, read);
  }

  backUp(file: string) {
    return backUp(this.db, file, this.#runningBackups);
  }

  /** Throws if the disk would not take a write now. */
  proveWritable() {
    this.transaction(() => {
      this.run(`INSERT INTO settings (name, value) VALUES ('probe', ?)`, ' '.repeat(PROBE_BYTES));
      this.run(`DELETE FROM settings WHERE name = 'probe'`);
    });
  }

  close() {
    this.ruleHits.save();
    this.db.close();
    this.#guard?.close();
    this.#guard = undefined;
  }
}

function refusal(file: string, { what, isNewer }: Flaw): AssentError {
  const backup = latestBackup(file);
  const wayOut = isNewer
    ? msg('error.system.upgradeToOpen')
    : msg('error.system.restoreOrStartAgain', { backup: backup ? quoteWord(backup) : 'FILE', folder: dirname(file) });
  return new AssentError('unavailable', msg('error.system.databaseFlaw', { file, what, wayOut }));
}

function applyMigrations(db: Database.Database) {
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(versionOf(db))) db.exec(migration);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  }).immediate();
}

/** Uses a temporary file, since an interrupted first start would otherwise leave what looks like an emptied database. */
function create(file: string) {
  if (existsSync(`${file}-wal`) || listBackups(file).length > 0)
    throw refusal(file, { what: msg('error.system.databaseMissing') });
  writeWhole(file, (path) => {
    const db = new Database(path);
    try {
      applyMigrations(db);
    } finally {
      db.close();
    }
  });
}

function migrate(db: Database.Database) {
  const version = versionOf(db);
  const backup = backupPath(db.name, `format-${version}`);
  try {
    writeWhole(backup, (path) => db.prepare('VACUUM INTO ?').run(path));
    applyMigrations(db);
  } catch (cause) {
    // The database is unchanged, so remove the copy: each failed start would add another.
    rmSync(backup, { force: true });
    throw new AssentError(
      'unavailable',
      msg('error.system.migrationFailed', {
        file: db.name,
        from: version,
        to: MIGRATIONS.length,
        cause: localizedOf(explained(cause, db.name)),
      }),
      { cause },
    );
  }
}

function open(file: string): Store {
  const flaw = existsSync(file) ? flawOf(file, 'start') : void create(file);
  if (flaw) throw refusal(file, flaw);

  const db = new Database(file);
  try {
    db.pragma('journal_mode = WAL');
    // A commit survives the process being killed, without waiting for the disk on every decision.
    db.pragma('synchronous = NORMAL');
    db.pragma('foreign_keys = ON');
    if (versionOf(db) < MIGRATIONS.length) migrate(db);
    return new Store(db);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Opens the database, made or migrated if need be. One that is damaged, missing or too new is left as it is found. */
export const openStore = (file: string) => explainingFaults(file, () => open(file));
