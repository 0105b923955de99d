export const madeWith = `
-- The board key that made it, if one did. It is unknown for earlier rows.
ALTER TABLE keys ADD COLUMN made_with TEXT;
ALTER TABLE runs ADD COLUMN made_with TEXT;
ALTER TABLE links ADD COLUMN made_with TEXT;
`;
