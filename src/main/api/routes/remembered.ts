import { API } from '../../../shared/api/index.ts';
import { invalid } from '../../../shared/errors.ts';
import type { RememberedAnswer } from '../../../shared/rule.ts';
import { redact } from '../../audit/redact.ts';
import { holdsSecret } from '../../gate/answer.ts';
import type { Gate } from '../../gate/gate.ts';
import { placeRule } from '../../rules/editing.ts';
import { getAgent } from '../../store/agents.ts';
import { may, pick } from '../permit.ts';
import { route } from '../route.ts';
import type { BoardCall } from './access/lookups.ts';

const forget = ({ remembered }: Gate, { id, beingId }: RememberedAnswer) =>
  remembered.forget(beingId, (each) => each.id === id);

/** One may hold a secret, so like its question it is only for those who could have given it. */
function visibleAnswers(call: BoardCall) {
  const { gate, companyId } = call;
  return gate.remembered.list(companyId).filter(({ beingId, projectId }) => {
    const userId = getAgent(gate.store, companyId, beingId).responsibleUserId;
    return may(call, 'approvals:answer', { projectId: projectId ?? undefined, of: { userId } });
  });
}

export const REMEMBERED_ROUTES = [
  route(API.approvals.remembered, {
    handle: (call) => ({ remembered: visibleAnswers(call) }),
  }),
  route(API.approvals.forget, {
    changes: ['remembered'],
    handle: (call) => forget(call.gate, pick(visibleAnswers(call), call.params.id)),
  }),
  route(API.approvals.keep, {
    changes: ['rules', 'remembered'],
    handle(call) {
      const { gate, companyId, params } = call;
      const answer = pick(visibleAnswers(call), params.id);
      if (holdsSecret(answer, redact)) throw invalid('This answer holds a secret, so it cannot be saved as a rule.');
      const { id, expiresAt, ...scope } = answer;
      const rule = placeRule(gate, companyId, { ...scope, coversCurators: true });
      forget(gate, answer);
      return rule;
    },
  }),
];
