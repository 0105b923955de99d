export const core = `
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE users (id TEXT PRIMARY KEY, name TEXT NOT NULL, created_at TEXT NOT NULL) STRICT;

CREATE TABLE companies (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  created_by TEXT NOT NULL REFERENCES users,
  created_at TEXT NOT NULL
) STRICT;

CREATE TABLE agents (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL REFERENCES companies,
  name TEXT NOT NULL,
  is_curator INTEGER NOT NULL,
  responsible_user_id TEXT NOT NULL REFERENCES users,
  client TEXT,
  created_at TEXT NOT NULL,
  last_called_at TEXT
) STRICT;

CREATE TABLE keys (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  hint TEXT NOT NULL,
  name TEXT NOT NULL,
  agent_id TEXT REFERENCES agents ON DELETE CASCADE,
  user_id TEXT REFERENCES users ON DELETE CASCADE,
  created_at TEXT NOT NULL,
  expires_at TEXT,
  last_used_at TEXT,
  revoked_at TEXT,
  CHECK ((agent_id IS NULL) <> (user_id IS NULL))
) STRICT;

CREATE TABLE projects (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL REFERENCES companies,
  name TEXT NOT NULL,
  root TEXT NOT NULL,
  level TEXT NOT NULL,
  UNIQUE (company_id, root)
) STRICT;

CREATE TABLE rules (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL REFERENCES companies,
  position INTEGER NOT NULL,
  permission_type TEXT NOT NULL,
  resource_prefix TEXT NOT NULL,
  access TEXT,
  exact INTEGER NOT NULL,
  project_id TEXT REFERENCES projects ON DELETE CASCADE,
  folder TEXT,
  result TEXT NOT NULL,
  description TEXT NOT NULL,
  agent_id TEXT REFERENCES agents ON DELETE CASCADE,
  covers_curators INTEGER NOT NULL,
  expires_at TEXT,
  enabled INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  hits INTEGER NOT NULL DEFAULT 0,
  last_used_at TEXT
) STRICT;
CREATE INDEX rules_in_order ON rules (company_id, position);

CREATE TABLE policies (company_id TEXT PRIMARY KEY REFERENCES companies, policy TEXT NOT NULL) STRICT;

-- The owner is an agent or a project.
CREATE TABLE tool_permissions (
  company_id TEXT NOT NULL REFERENCES companies,
  owner_id TEXT NOT NULL,
  template TEXT,
  permissions TEXT NOT NULL,
  PRIMARY KEY (company_id, owner_id)
) STRICT;

-- The last definition seen of each MCP tool, so that a changed one can be noticed.
CREATE TABLE tool_definitions (
  company_id TEXT NOT NULL REFERENCES companies,
  agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
  tool TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (agent_id, tool)
) STRICT;

-- No foreign keys: a record outlives what it speaks of. What no filter needs is JSON in "rest".
CREATE TABLE audit (
  id INTEGER PRIMARY KEY,
  company_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  at INTEGER NOT NULL,
  caller_id TEXT NOT NULL,
  project_id TEXT,
  permission_type TEXT,
  result TEXT NOT NULL,
  reason TEXT,
  sensitive INTEGER NOT NULL,
  resource TEXT NOT NULL,
  rest TEXT NOT NULL
) STRICT;
`;
