import type { Decision } from '../../shared/decision.ts';
import { invalid } from '../../shared/errors.ts';
import { gateRequestOf } from '../../shared/request.ts';
import type { TryRequest } from '../../shared/rule-review.ts';
import { machineOf } from '../access/machines.ts';
import { NO_DISK } from '../effects/machine.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { listAgents } from '../store/agents.ts';
import type { Gate } from './gate.ts';
import { judge } from './judge.ts';
import { pickNamed } from './named.ts';

/**
 * What would happen if an agent asked now, under the stored script or an unsaved one. Asks nobody, records nothing.
 * A trace names links and secret files that it finds, so the gate's disk is looked at only for one who `seesDisk`.
 */
export async function tryOut(
  gate: Gate,
  companyId: string,
  { agent, script, ...request }: TryRequest & { script?: string },
  seesDisk: boolean,
): Promise<Decision> {
  const agents = listAgents(gate.store, companyId);
  const [first] = agents;
  if (!first) throw invalid('There is no agent to ask as. Connect or add one first.');
  if (!agent && agents.length > 1) throw invalid(`Choose an agent: ${agents.map(({ name }) => name).join(', ')}.`);
  const actor = storedAgentActor(agent ? pickNamed(agents, agent, 'agent') : first);
  const machine = { ...machineOf(gate, actor.agentId), ...(!seesDisk && { disk: NO_DISK, isLocal: false }) };
  return (await judge(gate, { actor, machine }, gateRequestOf(request), script === undefined ? {} : { script }))
    .decision;
}
