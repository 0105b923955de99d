export const auditSearch = `
-- The search index, a row for each run of entries. It is derived: a missing row is built again from the log.
-- The log itself has no index, since each would cost every decision a page.
CREATE TABLE audit_segments (
  number INTEGER PRIMARY KEY,
  earliest INTEGER NOT NULL,
  latest INTEGER NOT NULL
) STRICT;

CREATE TABLE audit_segment_parts (
  number INTEGER NOT NULL REFERENCES audit_segments ON DELETE CASCADE,
  name TEXT NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (number, name)
) STRICT;

CREATE TABLE dismissed_offers (
  company_id TEXT NOT NULL REFERENCES companies,
  offer TEXT NOT NULL,
  PRIMARY KEY (company_id, offer)
) STRICT, WITHOUT ROWID;
`;
