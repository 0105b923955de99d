import { API } from '../../../shared/api/index.ts';
import { policyCatalog, savePolicy } from '../../gate/policy.ts';
import { readPolicy } from '../../store/policies.ts';
import { route } from '../route.ts';

export const POLICY_ROUTES = [
  route(API.policy.get, {
    handle: ({ gate, companyId }) => readPolicy(gate.store, companyId),
  }),
  route(API.policy.catalog, {
    handle: policyCatalog,
  }),
  route(API.policy.change, {
    changes: ['policy'],
    handle: ({ gate, companyId, body }) => savePolicy(gate, companyId, body),
  }),
];
