import { z } from 'zod';
import { Decision } from '../../../shared/decision.ts';
import { Proposal, Rule, RuleInput } from '../../../shared/rule.ts';
import { propose } from '../../gate/propose.ts';
import { checkedRule } from '../../rules/editing.ts';
import { deleteRule, insertRule } from '../../store/rules.ts';
import { route } from '../route.ts';
import { visibleRules } from '../visible.ts';

export const RULE_ROUTES = [
  route({
    method: 'GET',
    path: '/api/permissions/list',
    action: 'company:read',
    summary: 'List the rules',
    reply: z.object({ rules: z.array(Rule) }),
    handle: (call) => ({ rules: visibleRules(call) }),
  }),
  route({
    method: 'POST',
    path: '/api/permissions/save',
    action: 'rules:manage',
    summary: 'Add a rule',
    body: RuleInput,
    reply: Rule,
    changes: ['rules'],
    handle: ({ gate, companyId, body }) => insertRule(gate.store, companyId, checkedRule(gate, companyId, body)),
  }),
  route({
    method: 'POST',
    path: '/api/permissions/propose',
    action: 'agent:propose',
    summary: 'Propose a rule, and wait for a person to accept or refuse it',
    body: Proposal,
    reply: Decision,
    handle: ({ gate, caller, body }) => propose(gate, caller, body),
  }),
  route({
    method: 'DELETE',
    path: '/api/permissions/:id',
    action: 'rules:manage',
    summary: 'Delete a rule',
    changes: ['rules'],
    handle: ({ gate, companyId, params }) => deleteRule(gate.store, companyId, params.id),
  }),
];
