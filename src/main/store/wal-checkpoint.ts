import Database from 'better-sqlite3';

/** Copies the write-ahead log into the database as far as readers allow. Returns the log's length in pages. */
export function checkpoint(db: Database.Database): number {
  const [{ log }] = db.pragma('wal_checkpoint(PASSIVE)') as [{ log: number }];
  return log;
}

/** The same for a thread whose own connection is read-only. */
export function checkpointFile(file: string): number {
  const db = new Database(file, { fileMustExist: true });
  try {
    return checkpoint(db);
  } finally {
    db.close();
  }
}
