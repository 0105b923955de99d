export const wildcards = `
-- In a rule that was saved before, a * stays an ordinary character.
ALTER TABLE rules ADD COLUMN wildcards INTEGER NOT NULL DEFAULT 0;

CREATE TABLE block_lists (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  company_id TEXT NOT NULL REFERENCES companies ON DELETE CASCADE,
  name TEXT NOT NULL,
  hosts INTEGER NOT NULL,
  loaded_at TEXT NOT NULL,
  UNIQUE (company_id, name)
) STRICT;

-- "list" is the "number" of a list, which takes less room than its id.
CREATE TABLE blocked_hosts (
  list INTEGER NOT NULL REFERENCES block_lists ON DELETE CASCADE,
  host TEXT NOT NULL,
  PRIMARY KEY (list, host)
) STRICT, WITHOUT ROWID;
`;
