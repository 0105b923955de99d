import { API } from '../../../shared/api/index.ts';
import { addRule, editRule, findRule, moveRuleTo, removeRule, restoreRule } from '../../rules/editing.ts';
import { reviewRules } from '../../rules/flags.ts';
import { previewChange } from '../../rules/preview.ts';
import { ruleUsage } from '../../store/rules.ts';
import { route } from '../route.ts';
import { visibleRules } from '../visible.ts';

export const RULE_EDITOR_ROUTES = [
  route(API.rules.list, {
    handle: async (call) => ({ rules: await reviewRules(call.gate, visibleRules(call)) }),
  }),
  route(API.rules.usage, {
    handle: ({ gate, companyId }) => ({ usage: ruleUsage(gate.store, companyId) }),
  }),
  route(API.rules.preview, {
    handle: ({ gate, companyId, body }) => previewChange(gate, companyId, body),
  }),
  route(API.rules.add, {
    changes: ['rules'],
    handle: ({ gate, companyId, body }) => addRule(gate, companyId, body),
  }),
  route(API.rules.change, {
    changes: ['rules'],
    handle: ({ gate, companyId, params, body }) =>
      editRule(gate, companyId, findRule(gate, companyId, params.id), body),
  }),
  route(API.rules.move, {
    changes: ['rules'],
    handle: ({ gate, companyId, params, body }) =>
      moveRuleTo(gate, companyId, findRule(gate, companyId, params.id), body.position),
  }),
  route(API.rules.delete, {
    changes: ['rules'],
    handle: ({ gate, companyId, params }) => removeRule(gate, companyId, findRule(gate, companyId, params.id)),
  }),
  route(API.rules.restore, {
    changes: ['rules'],
    handle: ({ gate, companyId, body }) => restoreRule(gate, companyId, body),
  }),
];
