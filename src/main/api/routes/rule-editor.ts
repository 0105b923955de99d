import { z } from 'zod';
import {
  ChangePreview,
  DeletedRule,
  NewRule,
  PlacedRule,
  ReviewedRule,
  RuleChange,
  RuleUsage,
} from '../../../shared/rule-review.ts';
import { Rule, RuleInput } from '../../../shared/rule.ts';
import { addRule, editRule, findRule, moveRuleTo, removeRule, restoreRule } from '../../rules/editing.ts';
import { reviewRules } from '../../rules/flags.ts';
import { previewChange } from '../../rules/preview.ts';
import { ruleUsage } from '../../store/rules.ts';
import { route } from '../route.ts';
import { visibleRules } from '../visible.ts';

export const RULE_EDITOR_ROUTES = [
  route({
    method: 'GET',
    path: '/api/rules',
    action: 'company:read',
    summary: 'List the rules with their flags',
    reply: z.object({ rules: z.array(ReviewedRule) }),
    handle: async (call) => ({ rules: await reviewRules(call.gate, visibleRules(call)) }),
  }),
  route({
    method: 'GET',
    path: '/api/rules/usage',
    action: 'company:read',
    summary: 'List how often and when the rules were used',
    reply: z.object({ usage: z.array(RuleUsage) }),
    handle: ({ gate, companyId }) => ({ usage: ruleUsage(gate.store, companyId) }),
  }),
  route({
    method: 'POST',
    path: '/api/rules/preview',
    action: 'rules:manage',
    summary: 'Show which past decisions a rule would have turned',
    body: RuleChange,
    reply: ChangePreview,
    handle: ({ gate, companyId, body }) => previewChange(gate, companyId, body),
  }),
  route({
    method: 'POST',
    path: '/api/rules',
    action: 'rules:manage',
    summary: 'Add a rule where it takes effect',
    body: NewRule,
    reply: PlacedRule,
    changes: ['rules'],
    handle: ({ gate, companyId, body }) => addRule(gate, companyId, body),
  }),
  route({
    method: 'PATCH',
    path: '/api/rules/:id',
    action: 'rules:manage',
    summary: 'Change a rule',
    body: RuleInput.partial(),
    reply: Rule,
    changes: ['rules'],
    handle: ({ gate, companyId, params, body }) =>
      editRule(gate, companyId, findRule(gate, companyId, params.id), body),
  }),
  route({
    method: 'POST',
    path: '/api/rules/:id/move',
    action: 'rules:manage',
    summary: 'Move a rule',
    body: z.strictObject({ position: z.int().min(1) }),
    reply: PlacedRule,
    changes: ['rules'],
    handle: ({ gate, companyId, params, body }) =>
      moveRuleTo(gate, companyId, findRule(gate, companyId, params.id), body.position),
  }),
  route({
    method: 'DELETE',
    path: '/api/rules/:id',
    action: 'rules:manage',
    summary: 'Delete a rule, and return what would restore it',
    reply: DeletedRule,
    changes: ['rules'],
    handle: ({ gate, companyId, params }) => removeRule(gate, companyId, findRule(gate, companyId, params.id)),
  }),
  route({
    method: 'POST',
    path: '/api/rules/restore',
    action: 'rules:manage',
    summary: 'Restore a deleted rule',
    body: DeletedRule,
    reply: Rule,
    changes: ['rules'],
    handle: ({ gate, companyId, body }) => restoreRule(gate, companyId, body),
  }),
];
