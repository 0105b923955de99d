import { API } from '../../../shared/api/index.ts';
import { propose } from '../../gate/propose.ts';
import { checkedRule } from '../../rules/editing.ts';
import { deleteRule, insertRule } from '../../store/rules.ts';
import { route } from '../route.ts';
import { visibleRules } from '../visible.ts';

export const RULE_ROUTES = [
  route(API.permissions.list, {
    handle: (call) => ({ rules: visibleRules(call) }),
  }),
  route(API.permissions.save, {
    changes: ['rules'],
    handle: ({ gate, companyId, body }) => insertRule(gate.store, companyId, checkedRule(gate, companyId, body)),
  }),
  route(API.permissions.propose, {
    handle: ({ gate, caller, body }) => propose(gate, caller, body),
  }),
  route(API.permissions.delete, {
    changes: ['rules'],
    handle: ({ gate, companyId, params }) => deleteRule(gate.store, companyId, params.id),
  }),
];
