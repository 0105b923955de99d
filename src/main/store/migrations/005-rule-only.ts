export const ruleOnly = `
-- Limits a command rule to one action, to reading, or to feature branches. Null for a plain prefix.
ALTER TABLE rules ADD COLUMN only TEXT;
`;
