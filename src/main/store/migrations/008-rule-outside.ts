export const ruleOutside = `
-- Whether an allow also lets project code run outside the sandbox. No earlier rule does.
ALTER TABLE rules ADD COLUMN outside INTEGER NOT NULL DEFAULT 0;
`;
