import { z } from 'zod';
import { Company, Reference } from '../access.ts';
import { EDIT_FIELDS } from '../edit.ts';
import { Name } from '../permission.ts';
import { contracts } from './contract.ts';

export const companies = contracts('companies', {
  list: {
    method: 'GET',
    path: '/api/companies',
    action: 'self:read',
    reply: z.object({ companies: z.array(Company) }),
  },
  add: {
    method: 'POST',
    path: '/api/companies',
    action: 'instance:manage',
    body: z.strictObject({ name: Name }),
    reply: Company,
  },
  change: {
    method: 'PATCH',
    path: '/api/companies/:id',
    action: 'company:manage',
    body: z.strictObject({ name: Name, defaultResponsibleUserId: Reference.nullable() }).partial().extend(EDIT_FIELDS),
    reply: Company,
  },
});
