import { z } from 'zod';
import { Answer, AnswerOutcome, Approval } from '../../../shared/approval.ts';
import { answerApproval } from '../../gate/answer.ts';
import { route } from '../route.ts';

export const APPROVAL_ROUTES = [
  route({
    method: 'GET',
    path: '/api/approvals',
    action: 'company:read',
    summary: 'List the waiting and missed questions',
    reply: z.object({ approvals: z.array(Approval), missed: z.array(Approval) }),
    handle({ gate, companyId }) {
      const isOwn = (approval: Approval) => approval.companyId === companyId;
      return { approvals: gate.approvals.waiting().filter(isOwn), missed: gate.approvals.missed().filter(isOwn) };
    },
  }),
  route({
    method: 'POST',
    path: '/api/approvals/:id',
    action: 'approvals:answer',
    summary: 'Answer a question',
    body: Answer,
    reply: AnswerOutcome,
    handle: ({ gate, actor, companyId, params, body }) =>
      answerApproval(gate, actor, gate.approvals.get(companyId, params.id), body),
  }),
];
