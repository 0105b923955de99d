import { z } from 'zod';
import { Decision } from '../decision.ts';
import { Message } from '../messages/index.ts';
import { Policy, PolicyCatalog } from '../policy.ts';
import { TryRequest } from '../rule-review.ts';
import { contracts } from './contract.ts';

export const policy = contracts('policy', {
  try: {
    method: 'POST',
    path: '/api/policy/try',
    action: 'rules:manage',
    body: TryRequest.extend({ script: Policy.shape.script }),
    reply: Decision,
  },
  load: {
    method: 'POST',
    path: '/api/policy/load',
    action: 'rules:manage',
    body: Policy.pick({ script: true }),
    reply: z.object({ error: z.string().optional(), errorMessage: Message.optional() }),
  },
  get: {
    method: 'GET',
    path: '/api/policy',
    action: 'company:read',
    reply: Policy,
  },
  catalog: {
    method: 'GET',
    path: '/api/policy/catalog',
    action: 'company:read',
    reply: PolicyCatalog,
  },
  change: {
    method: 'PUT',
    path: '/api/policy',
    action: 'rules:manage',
    body: Policy.partial(),
    reply: Policy,
  },
});
