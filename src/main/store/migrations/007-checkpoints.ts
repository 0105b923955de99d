export const checkpoints = `
-- The trees are objects in the data folder's checkpoints.git. Times are in milliseconds; the last three columns are JSON.
CREATE TABLE checkpointed_calls (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  session TEXT NOT NULL,
  call_id TEXT,
  kind TEXT NOT NULL,
  root TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  tree_before TEXT,
  tree_after TEXT,
  no_checkpoint TEXT,
  is_background INTEGER NOT NULL,
  -- A call has a row for each project or worktree, and the later ones name the first.
  part_of INTEGER,
  is_nearby INTEGER NOT NULL DEFAULT 0,
  paths TEXT NOT NULL DEFAULT '[]',
  writes TEXT NOT NULL DEFAULT '[]',
  outside TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX checkpointed_calls_by_session ON checkpointed_calls (session, id);
CREATE INDEX checkpointed_calls_by_start ON checkpointed_calls (started_at);
`;
