import type { Asker } from '../../shared/approval.ts';
import { agentFacts } from '../access/gather.ts';
import type { FactSource } from '../access/machines.ts';
import { listMembers } from '../store/members.ts';
import type { Caller } from './judgement.ts';

/** How a question names its agent. */
export function askerOf(source: FactSource, { actor, isSample }: Pick<Caller, 'actor' | 'isSample'>): Asker {
  const { responsibleUserId, lowTrust } = agentFacts(source, actor);
  const members = listMembers(source.store, actor.companyId);
  const people = members.filter(({ kind }) => kind === 'user');
  const namesakes = members.filter(({ kind, name }) => kind === 'agent' && name === actor.name);
  const isAmbiguous = people.length > 1 || namesakes.length > 1;
  const owner = isAmbiguous ? people.find(({ principalId }) => principalId === responsibleUserId)?.name : undefined;
  return { id: actor.agentId, name: actor.name, owner, isLowTrust: lowTrust && true, isSample };
}
