import { z } from 'zod';
import { Answer, AnswerOutcome, Approval } from '../approval.ts';
import { RememberedAnswer, Rule } from '../rule.ts';
import { contracts } from './contract.ts';

export const approvals = contracts('approvals', {
  list: {
    method: 'GET',
    path: '/api/approvals',
    action: 'self:read',
    query: z.object({
      companyId: z.string().optional(),
      everyCompany: z.literal('true').optional().describe('Lists every company even if one is named.'),
    }),
    reply: z.object({ approvals: z.array(Approval), missed: z.array(Approval) }),
  },
  answer: {
    method: 'POST',
    path: '/api/approvals/:id',
    action: 'approvals:answer',
    body: Answer,
    reply: AnswerOutcome,
  },
  remembered: {
    method: 'GET',
    path: '/api/remembered',
    action: 'company:read',
    reply: z.object({ remembered: z.array(RememberedAnswer) }),
  },
  forget: {
    method: 'DELETE',
    path: '/api/remembered/:id',
    action: 'approvals:answer',
  },
  keep: {
    method: 'POST',
    path: '/api/remembered/:id/keep',
    action: 'rules:manage',
    reply: Rule,
  },
});
