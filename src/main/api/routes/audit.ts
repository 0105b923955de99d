import { z } from 'zod';
import { AuditEntry } from '../../../shared/audit.ts';
import { recentEntries } from '../../audit/log.ts';
import { route } from '../route.ts';

export const AUDIT_ROUTES = [
  route({
    method: 'GET',
    path: '/api/audit',
    action: 'audit:read',
    summary: 'Read the audit log',
    query: z.object({ limit: z.coerce.number().int().min(1).max(10_000).default(100) }),
    reply: z.object({ entries: z.array(AuditEntry) }),
    handle: ({ gate, companyId, query }) => ({ entries: recentEntries(gate.store, companyId, query.limit) }),
  }),
];
