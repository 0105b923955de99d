export const sessions = `
-- Times are in milliseconds. project_ids and owner_ids are JSON lists of where it worked and for whom.
-- Like the audit log, a session outlasts its agent and its project.
CREATE TABLE agent_sessions (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  agent_name TEXT NOT NULL,
  client_id TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  active_at INTEGER NOT NULL,
  finished_at INTEGER,
  title TEXT,
  project_id TEXT,
  folder TEXT,
  branch TEXT,
  worktree TEXT,
  project_ids TEXT NOT NULL DEFAULT '[]',
  owner_ids TEXT NOT NULL DEFAULT '[]',
  last_number INTEGER NOT NULL,
  calls INTEGER NOT NULL,
  asked INTEGER NOT NULL,
  refused INTEGER NOT NULL
) STRICT;

-- A session's audit entries, numbered from 1.
CREATE TABLE session_steps (
  session TEXT NOT NULL REFERENCES agent_sessions ON DELETE CASCADE,
  number INTEGER NOT NULL,
  entry_id INTEGER NOT NULL,
  at INTEGER NOT NULL,
  call_id TEXT,
  kind TEXT NOT NULL,
  is_call INTEGER NOT NULL,
  was_asked INTEGER NOT NULL,
  is_refused INTEGER NOT NULL,
  is_confined INTEGER NOT NULL,
  hosts TEXT NOT NULL,
  outcome TEXT,
  exit_code INTEGER,
  PRIMARY KEY (session, number)
) STRICT, WITHOUT ROWID;

-- Counts by quarter of an hour, since a day starts at one in every time zone.
CREATE TABLE session_counts (
  session TEXT NOT NULL REFERENCES agent_sessions ON DELETE CASCADE,
  period_start INTEGER NOT NULL,
  calls INTEGER NOT NULL,
  asked INTEGER NOT NULL,
  refused INTEGER NOT NULL,
  PRIMARY KEY (session, period_start)
) STRICT, WITHOUT ROWID;

-- Apart from the sessions, so that removing an old session does not resume it.
CREATE TABLE stopped_sessions (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The last audit entry that has been sorted into a session. Earlier formats did not record sessions.
CREATE TABLE session_cursor (entry_id INTEGER NOT NULL) STRICT;
INSERT INTO session_cursor SELECT coalesce(max(id), 0) FROM audit;
`;
