export const ownDenies = `
-- A JSON list of the actions that a person had denied before choosing the template, which may deny them too.
ALTER TABLE tool_permissions ADD COLUMN own_denies TEXT NOT NULL DEFAULT '[]';
`;
