import type { Agent } from '../../shared/agent.ts';
import type { Decision } from '../../shared/decision.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { gateRequestOf, type GateRequest } from '../../shared/request.ts';
import type { TryRequest } from '../../shared/rule-review.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import { NO_DISK } from '../effects/machine.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { listAgents } from '../store/agents.ts';
import type { Pipeline } from './pipeline.ts';
import { stanceOf } from './stance.ts';
import { pickNamed } from '../../shared/named.ts';

/** The `launcher` that an agent's real shell calls come with. */
export type LauncherOf = (agent: Agent) => GateRequest['launcher'];

export type TrySource = FactSource & { launcherOf: LauncherOf };

/** What would happen if an agent asked now, under the stored script or an unsaved one. Asks nobody, records nothing. */
export async function tryOut(
  source: TrySource,
  pipeline: Pipeline,
  by: Permit,
  { agent, script, ...request }: TryRequest & { script?: string },
): Promise<Decision> {
  const agents = listAgents(source.store, by.companyId);
  const [first] = agents;
  if (!first) throw invalid(msg('error.rules.noAgentToTry'));
  if (!agent && agents.length > 1)
    throw invalid(msg('error.rules.chooseAgent', { agents: agents.map(({ name }) => name).join(', ') }));
  const asking = agent ? pickNamed(agents, agent, 'agent') : first;
  const actor = storedAgentActor(asking);
  // A trace reveals links and secret files, so the gate's disk is used only for an instance admin.
  const machine = {
    ...machineOf(source, actor.agentId),
    ...(!by.may('instance:manage') && { disk: NO_DISK, isLocal: false }),
  };
  const asked = { ...gateRequestOf(request), launcher: source.launcherOf(asking) };
  const stance = asking.client ? stanceOf(source, actor) : undefined;
  return pipeline.evaluate({ actor, machine, stance }, asked, script === undefined ? {} : { script });
}
