import { z } from 'zod';
import { RememberedAnswer, Rule } from '../../../../shared/rule.ts';
import type { Gate } from '../../../gate/gate.ts';
import { placeRule } from '../../../gate/rules.ts';
import { getAgent } from '../../../store/agents.ts';
import { demand } from '../../permit.ts';
import { route } from '../../route.ts';

const forget = ({ remembered }: Gate, { id, beingId }: RememberedAnswer) =>
  remembered.forget(beingId, (each) => each.id === id);

export const REMEMBERED_ROUTES = [
  route({
    method: 'GET',
    path: '/api/remembered',
    action: 'company:read',
    summary: 'List the remembered answers',
    reply: z.object({ remembered: z.array(RememberedAnswer) }),
    handle: ({ gate, companyId }) => ({ remembered: gate.remembered.list(companyId) }),
  }),
  route({
    method: 'DELETE',
    path: '/api/remembered/:id',
    action: 'approvals:answer',
    summary: 'Revoke a remembered answer',
    changes: ['remembered'],
    handle(call) {
      const { gate, companyId, params } = call;
      const answer = gate.remembered.get(companyId, params.id);
      const userId = getAgent(gate.store, companyId, answer.beingId).responsibleUserId;
      demand(call, 'approvals:answer', { projectId: answer.projectId ?? undefined, of: { userId } });
      forget(gate, answer);
    },
  }),
  route({
    method: 'POST',
    path: '/api/remembered/:id/keep',
    action: 'rules:manage',
    summary: 'Turn a remembered answer into a rule that does not expire',
    reply: Rule,
    changes: ['rules', 'remembered'],
    handle({ gate, companyId, params }) {
      const answer = gate.remembered.get(companyId, params.id);
      const { id, expiresAt, ...scope } = answer;
      const rule = placeRule(gate, companyId, { ...scope, coversCurators: true });
      forget(gate, answer);
      return rule;
    },
  }),
];
