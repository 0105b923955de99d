import type { Action, Actor, BoardActor, Company, Refusal } from '../../shared/access.ts';
import { AssentError, notFound } from '../../shared/errors.ts';
import { listCompanies } from '../store/companies.ts';
import type { Store } from '../store/database.ts';
import { membershipsOf } from '../store/members.ts';
import { authorize } from './authorize.ts';
import type { Resource } from './facts.ts';
import { factsOf, personFacts } from './gather.ts';
import type { FactSource } from './machines.ts';

/** The companies that a person may see: active memberships first, oldest first, then the rest. */
export const companiesOf = (store: Store, userId: string) =>
  store.cached(['companies', userId], (): Company[] => {
    const person = personFacts(store, userId);
    const active = [...person.memberships].flatMap(([id, { status }]) => (status === 'active' ? [id] : []));
    const rank = ({ id }: Company) => (active.includes(id) ? active.indexOf(id) : active.length);
    return listCompanies(store)
      .filter(({ id }) => authorize(person, 'company:read', { companyId: id })?.reason !== 'other_company')
      .sort((first, second) => rank(first) - rank(second));
  });

/** A declined or suspended person sees no company, and is logged only in one that already knows them. */
export function homeCompanyOf(store: Store, userId: string): string {
  const [visible] = companiesOf(store, userId);
  if (visible) return visible.id;
  const memberships = membershipsOf(store, userId);
  return (memberships.find(({ status }) => status !== 'archived') ?? memberships.at(-1))?.companyId ?? '';
}

/** The company that an actor's calls are about unless they name another. */
export const homeCompanyId = (store: Store, actor: Actor) =>
  actor.kind === 'agent' ? actor.companyId : homeCompanyOf(store, actor.userId);

/** A refused call. The API audits it after the handler's transaction has rolled back. */
export class Refused extends AssentError {
  readonly actor: Actor;
  readonly refusal: Refusal;
  /** The company whose log gets the entry. Defaults to the actor's own. */
  readonly companyId?: string;

  constructor(actor: Actor, refusal: Refusal, companyId?: string) {
    const isElsewhere = refusal.reason === 'other_company';
    const code = refusal.reason === 'unauthenticated' ? 'unauthorized' : 'forbidden';
    super(isElsewhere ? 'not_found' : code, isElsewhere ? notFound().localized : refusal.detail);
    this.actor = actor;
    this.refusal = refusal;
    // Do not write an outsider's refusal to the log of the company that they named.
    this.companyId = isElsewhere ? undefined : companyId;
  }
}

/** What one actor may do in one company. */
export interface Permit<Who extends Actor = BoardActor> {
  actor: Who;
  companyId: string;
  may(action: Action, resource?: Partial<Resource>): boolean;
  /** Throws `Refused` unless the actor may. */
  demand(action: Action, resource?: Partial<Resource>): void;
}

export function permitFor<Who extends Actor>(source: FactSource, actor: Who, companyId: string): Permit<Who> {
  const refusalOf = (action: Action, resource?: Partial<Resource>) =>
    authorize(factsOf(source, actor), action, { companyId, ...resource });
  return {
    actor,
    companyId,
    may: (action, resource) => !refusalOf(action, resource),
    demand(action, resource) {
      const refusal = refusalOf(action, resource);
      if (refusal) throw new Refused(actor, refusal, companyId);
    },
  };
}
