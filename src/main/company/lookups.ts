import type { Member } from '../../shared/access.ts';
import type { Agent } from '../../shared/agent.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { pick } from '../../shared/named.ts';
import { personFacts } from '../access/gather.ts';
import type { Permit } from '../access/permit.ts';
import { isActive } from '../access/roles.ts';
import { visibleTasks } from '../access/visible.ts';
import { listAgents } from '../store/agents.ts';
import type { Store } from '../store/database.ts';
import { listMembers } from '../store/members.ts';

/** By id, by name, or by the client that it was connected for. */
export function pickAgent(store: Store, companyId: string, reference: string): Agent {
  const agents = listAgents(store, companyId);
  return agents.findLast(({ client, machine }) => client === reference && !machine) ?? pick(agents, reference);
}

/** By the membership's id, the user's or agent's own, or a name. */
export function pickMember(store: Store, companyId: string, reference: string, kind?: Member['kind']): Member {
  const members = listMembers(store, companyId).filter((member) => member.kind === (kind ?? member.kind));
  return members.find(({ principalId }) => principalId === reference) ?? pick(members, reference);
}

export const pickTask = (store: Store, by: Permit, reference: string) => pick(visibleTasks(store, by), reference);

/** An instance admin can manage a company without belonging to it, but cannot be responsible for its agents. */
export function demandMembership(store: Store, { actor, companyId }: Permit) {
  if (isActive(personFacts(store, actor.userId).memberships.get(companyId))) return;
  throw invalid(msg('error.access.notAMember'));
}
