import { Policy, PolicyCatalog } from '../../../shared/policy.ts';
import { policyCatalog, savePolicy } from '../../gate/policy.ts';
import { readPolicy } from '../../store/policies.ts';
import { route } from '../route.ts';

export const POLICY_ROUTES = [
  route({
    method: 'GET',
    path: '/api/policy',
    action: 'company:read',
    summary: 'Show the policy',
    reply: Policy,
    handle: ({ gate, companyId }) => readPolicy(gate.store, companyId),
  }),
  route({
    method: 'GET',
    path: '/api/policy/catalog',
    action: 'company:read',
    summary: 'List the built-in packs and script templates',
    reply: PolicyCatalog,
    handle: policyCatalog,
  }),
  route({
    method: 'PUT',
    path: '/api/policy',
    action: 'rules:manage',
    summary: 'Change the policy',
    body: Policy.partial(),
    reply: Policy,
    changes: ['policy'],
    handle: ({ gate, companyId, body }) => savePolicy(gate, companyId, body),
  }),
];
