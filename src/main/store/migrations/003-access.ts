export const access = `
-- What run tokens are signed with, by way of a key for each company.
CREATE TABLE instance_secret (only INTEGER PRIMARY KEY CHECK (only = 1), secret BLOB NOT NULL) STRICT;

ALTER TABLE users ADD COLUMN is_instance_admin INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN is_suspended INTEGER NOT NULL DEFAULT 0;
UPDATE users SET is_instance_admin = 1 WHERE id = (SELECT created_by FROM companies ORDER BY rowid LIMIT 1);

ALTER TABLE companies ADD COLUMN default_responsible_user_id TEXT REFERENCES users;
UPDATE companies SET default_responsible_user_id = created_by;

ALTER TABLE keys ADD COLUMN scope TEXT NOT NULL DEFAULT '{"kind":"standard"}';
ALTER TABLE keys ADD COLUMN responsible_user_id TEXT REFERENCES users;
UPDATE keys SET responsible_user_id = (SELECT responsible_user_id FROM agents WHERE agents.id = keys.agent_id);

CREATE TABLE members (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL REFERENCES companies,
  user_id TEXT REFERENCES users ON DELETE CASCADE,
  agent_id TEXT UNIQUE REFERENCES agents ON DELETE CASCADE,
  role TEXT NOT NULL,
  status TEXT NOT NULL DEFAULT 'active',
  all_projects INTEGER NOT NULL DEFAULT 1,
  UNIQUE (user_id, company_id),
  CHECK ((agent_id IS NULL) <> (user_id IS NULL))
) STRICT;
INSERT INTO members (id, company_id, user_id, role)
  SELECT lower(hex(randomblob(16))), id, created_by, 'owner' FROM companies ORDER BY rowid;
INSERT INTO members (id, company_id, agent_id, role)
  SELECT lower(hex(randomblob(16))), company_id, id, 'member' FROM agents ORDER BY rowid;

-- Folders, hosts and tools are JSON lists.
CREATE TABLE tasks (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL REFERENCES companies,
  parent_id TEXT REFERENCES tasks ON DELETE CASCADE,
  name TEXT NOT NULL,
  status TEXT NOT NULL,
  note TEXT NOT NULL,
  assignee_id TEXT REFERENCES agents ON DELETE SET NULL,
  assigned_by TEXT REFERENCES users,
  folders TEXT NOT NULL,
  hosts TEXT NOT NULL,
  tools TEXT NOT NULL
) STRICT;

CREATE TABLE grants (
  id TEXT PRIMARY KEY,
  member_id TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
  permission TEXT NOT NULL,
  project_id TEXT REFERENCES projects ON DELETE CASCADE,
  task_id TEXT REFERENCES tasks ON DELETE CASCADE
) STRICT;

-- No key on the project: a run whose project is removed must stay narrowed, and stay on record.
CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL REFERENCES companies,
  agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
  user_id TEXT NOT NULL REFERENCES users,
  renewal_hash TEXT NOT NULL,
  program TEXT,
  project_id TEXT,
  trust_preset TEXT NOT NULL,
  scope TEXT NOT NULL,
  workspace TEXT NOT NULL,
  started_at TEXT NOT NULL,
  expires_at TEXT NOT NULL,
  ended_at TEXT,
  outcome TEXT,
  exit_code INTEGER
) STRICT;
CREATE INDEX runs_by_company ON runs (company_id);

CREATE TABLE private_resources (
  id TEXT PRIMARY KEY,
  company_id TEXT NOT NULL REFERENCES companies,
  owner_id TEXT NOT NULL REFERENCES users,
  permission_type TEXT NOT NULL,
  resource_prefix TEXT NOT NULL
) STRICT;
`;
