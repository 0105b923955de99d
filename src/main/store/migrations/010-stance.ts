export const stance = `
ALTER TABLE agents ADD COLUMN stance TEXT NOT NULL DEFAULT 'guard' CHECK (stance IN ('guard', 'dangerous', 'watch'));
`;
