export const repositoryRules = `
-- What is remembered of a project's .assent/rules.json. Both are JSON lists.
CREATE TABLE repository_rules (
  project_id TEXT PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  accepted TEXT NOT NULL DEFAULT '[]',
  restrictions TEXT NOT NULL DEFAULT '[]'
) STRICT;
`;
