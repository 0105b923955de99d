import type { PrivateResourceInput } from '../../shared/access.ts';
import type { FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import { parsePattern as assertValidPattern } from '../effects/patterns.ts';
import type { Store } from '../store/database.ts';
import { insertPrivateResource, listPrivateResources } from '../store/private-resources.ts';
import { pickMember } from './lookups.ts';

/** A person's own, or all of them for someone who manages the rules. */
export const visibleResources = (store: Store, by: Permit) =>
  listPrivateResources(store, by.companyId).filter(
    ({ ownerId }) => ownerId === by.actor.userId || by.may('rules:manage'),
  );

export function addPrivateResource(
  { store, machine }: FactSource,
  { actor, companyId }: Permit,
  input: PrivateResourceInput,
) {
  assertValidPattern(input, false, machine);
  const { principalId: ownerId, name: ownerName } = pickMember(store, companyId, input.ownerId ?? actor.userId, 'user');
  return insertPrivateResource(store, companyId, { ...input, ownerId, ownerName });
}
