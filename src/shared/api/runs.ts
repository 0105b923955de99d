import { z } from 'zod';
import { NewRun, Run, RunInput, Token } from '../run.ts';
import { contracts } from './contract.ts';

const Renewal = z.strictObject({ renewalKey: z.string().max(200) });

export const runs = contracts('runs', {
  list: {
    method: 'GET',
    path: '/api/runs',
    action: 'company:read',
    query: z.object({ limit: z.coerce.number().int().min(1).max(1000).default(100) }),
    reply: z.object({ runs: z.array(Run) }),
  },
  start: {
    method: 'POST',
    path: '/api/runs',
    action: 'runs:manage',
    body: RunInput,
    reply: NewRun,
  },
  end: {
    method: 'DELETE',
    path: '/api/runs/:id',
    action: 'runs:manage',
  },
  renew: {
    method: 'POST',
    path: '/api/runs/:id/renew',
    action: 'anyone',
    body: Renewal,
    reply: Token,
  },
  finish: {
    method: 'POST',
    path: '/api/runs/:id/finish',
    action: 'anyone',
    body: Renewal.extend({ exitCode: z.int().default(0) }),
  },
});
