export const auditSearch = `
CREATE INDEX audit_by_company ON audit (company_id);
`;
