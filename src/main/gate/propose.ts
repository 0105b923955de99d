import { hash } from 'node:crypto';
import type { Decision } from '../../shared/decision.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { Proposal } from '../../shared/rule.ts';
import { authorize } from '../access/authorize.ts';
import { agentFacts } from '../access/gather.ts';
import type { Ending } from '../approvals/queue.ts';
import { denialFor } from './check.ts';
import type { Gate } from './gate.ts';
import { denial, type Caller } from './judge.ts';
import { recordDecision } from './record.ts';
import { checkedRule } from '../rules/editing.ts';

function decisionFor(ending: Ending): Decision {
  if (ending.how === 'timeout')
    return denial('approval', 'timeout', 'Nobody answered in time. The person can still accept it under "Missed".');
  if (ending.how !== 'answered' || ending.answer.result !== 'Allowed') return denialFor(ending);
  return {
    result: 'Allowed',
    reason: 'answered',
    stage: 'approval',
    explanation: 'The person accepted the rule, and it is saved.',
    message: ending.answer.message?.trim() || undefined,
    effects: [],
  };
}

/** Asks a person to add a rule. Their answer is what saves it; this only waits, and records how it ended. */
export async function propose(
  gate: Gate,
  { actor, signal }: Caller,
  { claim, ...input }: Proposal,
  patienceMs = Infinity,
): Promise<Decision> {
  const { companyId, agentId } = actor;
  const resource = `rules:propose ${input.result} ${input.permissionType} ${input.resourcePrefix}`;
  const request: GateRequest = { attempts: [{ permissionType: 'Function', resource }] };
  const refuse = (...why: Parameters<typeof denial>) => recordDecision(gate, actor, request, denial(...why), {});

  const facts = agentFacts(gate, actor);
  const projectId = input.projectId ?? undefined;
  const refusal = authorize(facts, 'agent:propose', { companyId, projectId });
  if (refusal) return refuse('authorize', refusal.reason, refusal.detail);
  if (!actor.isCurator) return refuse('authorize', 'wrong_actor', 'Only a curator may propose a rule.');
  if (gate.snapshots.settings.denyAll)
    return refuse('chain', 'paused', 'The person has set Assent to deny everything for now.');

  // The proposer is a curator, whom an allow would otherwise pass by.
  const rule = checkedRule(gate, companyId, { ...input, coversCurators: input.coversCurators ?? true });
  const ending = await gate.approvals.ask({
    companyId,
    responsibleUserId: facts.responsibleUserId,
    question: { kind: 'proposal', agent: { id: agentId, name: actor.name }, rule, claim },
    key: hash('sha256', JSON.stringify(['proposal', agentId, rule])),
    timeoutMs: Math.min(gate.snapshots.settings.timeoutSeconds * 1000, patienceMs),
    signal,
  });
  const answeredBy = ending.how === 'answered' ? ending.by : undefined;
  return recordDecision(gate, actor, request, decisionFor(ending), { projectId, answeredBy });
}
