import type { Action, Actor, Company, Refusal } from '../../shared/access.ts';
import { AssentError, notFound } from '../../shared/errors.ts';
import { authorize } from '../access/authorize.ts';
import type { Resource } from '../access/facts.ts';
import { factsOf, personFacts } from '../access/gather.ts';
import type { Gate } from '../gate/gate.ts';
import { findNamed } from '../gate/named.ts';
import { recordRefusal } from '../gate/record.ts';
import { cached } from '../store/access-cache.ts';
import { listCompanies } from '../store/companies.ts';

/** The companies that a person can know of: those where they are active, oldest membership first, then the rest. */
export const companiesOf = ({ store }: Gate, userId: string) =>
  cached(store, `companies ${userId}`, (): Company[] => {
    const person = personFacts(store, userId);
    const active = [...person.standings].flatMap(([id, { status }]) => (status === 'active' ? [id] : []));
    const rank = ({ id }: Company) => (active.includes(id) ? active.indexOf(id) : active.length);
    return listCompanies(store)
      .filter(({ id }) => authorize(person, 'company:read', { companyId: id })?.reason !== 'other_company')
      .sort((first, second) => rank(first) - rank(second));
  });

/** The company that an actor's calls are about unless they name another. Its log also takes their refusals. */
export const homeCompanyId = (gate: Gate, actor: Actor) =>
  actor.kind === 'agent' ? actor.companyId : (companiesOf(gate, actor.userId)[0]?.id ?? gate.founding.companyId);

export function pick<Thing extends { id: string; name?: string }>(things: readonly Thing[], reference: string): Thing {
  const thing = findNamed(things, reference);
  if (!thing) throw notFound();
  return thing;
}

export const lineOf = ({ method, url }: Request) => {
  const { pathname, search } = new URL(url);
  return `${method} ${pathname}${search}`;
};

/** A call whose actor is known. Every route's context is one. */
export interface Attempting {
  gate: Gate;
  actor: Actor;
  companyId: string;
  request: Request;
}

export const may = (
  { gate, actor, companyId }: Omit<Attempting, 'request'>,
  action: Action,
  resource?: Partial<Resource>,
) => !authorize(factsOf(gate, actor), action, { companyId, ...resource });

/** Audits a refusal, and returns the error to throw. Another company's log is not told of a stranger. */
export function refused({ gate, actor, companyId, request }: Attempting, refusal: Refusal): AssentError {
  const isElsewhere = refusal.reason === 'other_company';
  // Not at once: the error rolls back the handler's transaction, and would take the record with it.
  Promise.resolve()
    .then(() =>
      recordRefusal(gate, actor, isElsewhere ? homeCompanyId(gate, actor) : companyId, lineOf(request), refusal),
    )
    .catch(console.error);
  if (isElsewhere) return notFound();
  return new AssentError(refusal.reason === 'unauthenticated' ? 'unauthorized' : 'forbidden', refusal.detail);
}

/** For a handler that needs more than its route's action, or has now loaded the thing acted on. */
export function demand(call: Attempting, action: Action, resource?: Partial<Resource>) {
  const refusal = authorize(factsOf(call.gate, call.actor), action, { companyId: call.companyId, ...resource });
  if (refusal) throw refused(call, refusal);
}
