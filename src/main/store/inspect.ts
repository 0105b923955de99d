// Whether a file is a whole Assent database. Nothing here writes to it.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { msg, type Message } from '../../shared/messages/index.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { isDamage } from './storage-faults.ts';

const MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;
const VERSION_AT = 60;
const DAMAGED = msg('error.system.databaseDamaged');

export interface Flaw {
  /** Completes "The file …". */
  what: Message;
  isNewer?: boolean;
}

/** `start` leaves out the bulk of the audit log, which may be gigabytes. */
type Depth = 'start' | 'whole';

export const versionOf = (db: Database.Database) => db.pragma('user_version', { simple: true }) as number;

const tablesOf = (db: Database.Database) =>
  db.prepare<[], string>(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all();

function tablesOfFormat(version: number): string[] {
  const model = new Database(':memory:');
  for (const migration of MIGRATIONS.slice(0, version)) model.exec(migration);
  const tables = tablesOf(model);
  model.close();
  return tables;
}

const newerFlaw = (version: number): Flaw | undefined =>
  version > MIGRATIONS.length
    ? {
        what: msg('error.system.databaseNewer', { version, newest: MIGRATIONS.length }),
        isNewer: true,
      }
    : undefined;

/** Runs before SQLite opens the file, since SQLite treats an empty one as a new database and deletes the write-ahead log beside it. */
function headerFlaw(file: string): Flaw | undefined {
  const header = Buffer.alloc(HEADER_BYTES);
  const descriptor = openSync(file, 'r');
  try {
    if (readSync(descriptor, header) === 0) return { what: msg('error.input.empty') };
  } finally {
    closeSync(descriptor);
  }
  if (header.toString('latin1', 0, MAGIC.length) !== MAGIC) return { what: msg('error.system.notADatabase') };
  return newerFlaw(header.readInt32BE(VERSION_AT));
}

/** SQLite would read the missing bytes as zeros. After a full disk this is harmless, as the write-ahead log has the page. */
const endsWithinAPage = (db: Database.Database) =>
  statSync(db.name).size % (db.pragma('page_size', { simple: true }) as number) !== 0 &&
  !statSync(`${db.name}-wal`, { throwIfNoEntry: false })?.size;

function contentFlaw(db: Database.Database, depth: Depth): Flaw | undefined {
  const version = versionOf(db);
  if (version > MIGRATIONS.length) return newerFlaw(version);
  const [present, expected] = [tablesOf(db), tablesOfFormat(Math.max(version, 1))];
  if (version < 1 || !expected.every((table) => present.includes(table))) return { what: msg('error.system.noTables') };

  if (endsWithinAPage(db)) return { what: DAMAGED };
  // Reads both ends of the log, since new decisions are appended there.
  db.prepare('SELECT (SELECT min(id) FROM audit), (SELECT max(id) FROM audit)').get();
  const parts = depth === 'whole' ? ['1'] : expected.filter((table) => !table.startsWith('audit')).map((t) => `"${t}"`);
  const isSound = parts.every((part) => db.pragma(`integrity_check(${part})`, { simple: true }) === 'ok');
  return isSound ? undefined : { what: DAMAGED };
}

/** This process must not have the file open: closing it here would drop SQLite's locks. */
export function flawOf(file: string, depth: Depth): Flaw | undefined {
  const flaw = headerFlaw(file);
  if (flaw) return flaw;
  const db = new Database(file, { readonly: true });
  try {
    return contentFlaw(db, depth);
  } catch (error) {
    if (isDamage(error)) return { what: DAMAGED };
    throw error;
  } finally {
    db.close();
  }
}
