import type { Action, Actor, Refusal } from '../../shared/access.ts';

export interface Resource {
  companyId: string;
  /** The companies that the actor belongs to. */
  actorCompanyIds: readonly string[];
}

/** Nothing where the actor may go ahead. */
export function authorize(actor: Actor, action: Action, { companyId, actorCompanyIds }: Resource): Refusal | undefined {
  if (!actorCompanyIds.includes(companyId))
    return { reason: 'other_company', detail: 'That belongs to another company.' };
  if (action === 'agent:ask' && actor.kind !== 'agent')
    return { reason: 'wrong_actor', detail: "This route takes an agent's key." };
  if (action !== 'agent:ask' && actor.kind !== 'board')
    return { reason: 'wrong_actor', detail: 'Only a person may do this, not an agent.' };
  return undefined;
}
