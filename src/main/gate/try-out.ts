import type { Decision } from '../../shared/decision.ts';
import { invalid } from '../../shared/errors.ts';
import { gateRequestOf } from '../../shared/request.ts';
import type { TryRequest } from '../../shared/rule-review.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { listAgents } from '../store/agents.ts';
import type { Gate } from './gate.ts';
import { judge } from './judge.ts';
import { pickNamed } from './named.ts';

/** What would happen if an agent asked now, under the stored script or an unsaved one. Asks nobody, records nothing. */
export async function tryOut(
  gate: Gate,
  companyId: string,
  { agent, script, ...request }: TryRequest & { script?: string },
): Promise<Decision> {
  const agents = listAgents(gate.store, companyId);
  const [first] = agents;
  if (!first) throw invalid('There is no agent to ask as. Connect or add one first.');
  if (!agent && agents.length > 1) throw invalid(`Choose an agent: ${agents.map(({ name }) => name).join(', ')}.`);
  const actor = storedAgentActor(agent ? pickNamed(agents, agent, 'agent') : first);
  return (await judge(gate, { actor }, gateRequestOf(request), script === undefined ? {} : { script })).decision;
}
