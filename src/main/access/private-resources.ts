import type { PrivateResource } from '../../shared/access.ts';
import type { Agent } from '../../shared/agent.ts';
import { parsePattern, withoutTypePrefix } from '../effects/patterns.ts';
import { listAgents } from '../store/agents.ts';
import { findFounding } from '../store/companies.ts';
import { listPrivateResources } from '../store/private-resources.ts';
import type { AgentFacts } from './facts.ts';
import { machineOf, type FactSource } from './machines.ts';

const isUnderHome = ({ permissionType, resourcePrefix }: PrivateResource) =>
  permissionType === 'FileAccess' && withoutTypePrefix(permissionType, resourcePrefix.trim()).trim().startsWith('~');

/** Where a person works: on the machines of the agents that they added. The first admin also works on the gate's. */
function workplacesOf({ store }: FactSource, agents: Agent[], userId: string) {
  const added = agents.filter(({ responsibleUserId }) => responsibleUserId === userId);
  const remoteAgentIds = added.filter(({ machine }) => machine).map(({ id }) => id);
  // With no agent to go by, `~` can only mean the gate's home folder.
  const usesGate =
    added.length === 0 || added.some(({ machine }) => !machine) || findFounding(store)?.userId === userId;
  return { remoteAgentIds, usesGate };
}

/** A company's private resources as they apply to one agent. `~` in each is its owner's home folder. */
export function privateResourcesFor(
  source: FactSource,
  { companyId, agentId, responsibleUserId }: { companyId: string; agentId: string; responsibleUserId: string },
): AgentFacts['privateResources'] {
  const [machine, resources] = [machineOf(source, agentId), listPrivateResources(source.store, companyId)];
  const agents = resources.some(isUnderHome) ? listAgents(source.store, companyId) : [];

  function livesHere(userId: string) {
    const { remoteAgentIds, usesGate } = workplacesOf(source, agents, userId);
    return machine.isLocal ? usesGate : remoteAgentIds.includes(agentId);
  }

  function homesOf({ ownerId, resourcePrefix }: PrivateResource): string[] {
    const { remoteAgentIds, usesGate } = workplacesOf(source, agents, ownerId);
    const homes = [...(usesGate ? [source.machine] : []), ...remoteAgentIds.map((id) => machineOf(source, id))];
    // Two people who have the same entry in the same home folder share it.
    const isShared =
      livesHere(responsibleUserId) &&
      resources.some((each) => each.ownerId === responsibleUserId && each.resourcePrefix === resourcePrefix);
    // The owner's other homes may be on the caller's machine. One at the path of the caller's own home is on another.
    const others = new Set(homes.map(({ home }) => home).filter((home) => home !== machine.home));
    return livesHere(ownerId) && !isShared ? [machine.home, ...others] : [...others];
  }

  return resources.flatMap((resource) =>
    (isUnderHome(resource) ? homesOf(resource) : [machine.home]).map((home) => ({
      ownerId: resource.ownerId,
      pattern: parsePattern(resource, false, { ...machine, home }),
    })),
  );
}
