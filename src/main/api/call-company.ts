import type { Actor, Company } from '../../shared/access.ts';
import type { Gate } from '../gate/gate.ts';
import { findNamed } from '../gate/named.ts';
import { companyHolding } from '../store/companies.ts';
import { companiesOf, homeCompanyId } from './permit.ts';

const ID_FIELDS = ['beingId', 'memberId', 'projectId', 'parentId', 'taskId', 'assigneeId'];

/** The ids that a call names, the path's first. */
export function idsNamed(params: Record<string, unknown>, query: Record<string, unknown>, body: unknown): string[] {
  const fields: Record<string, unknown> = { ...query, ...(typeof body === 'object' && body) };
  return [...Object.values(params), ...ID_FIELDS.map((field) => fields[field])].filter((id) => typeof id === 'string');
}

function holderOf({ store, approvals, remembered }: Gate, companies: Company[], id: string): Company | undefined {
  const question = [...approvals.waiting(), ...approvals.missed()].find((approval) => approval.id === id);
  const holderId = question?.companyId ?? companyHolding(store, id);
  return companies.find(
    (company) =>
      company.id === holderId || (!holderId && remembered.list(company.id).some((answer) => answer.id === id)),
  );
}

/**
 * The company that a call is about: the one that it names, else the caller's that holds a thing it names, else the
 * caller's first. A thing in a company that the caller cannot see is passed over, just as an absent one is.
 */
export function companyOfCall(gate: Gate, actor: Actor, named: string | undefined, ids: () => string[]): string {
  if (actor.kind === 'agent') return named ?? actor.companyId;
  const companies = companiesOf(gate, actor.userId);

  if (named !== undefined) return findNamed(companies, named)?.id ?? '';
  const holders = companies.length > 1 ? ids().map((id) => holderOf(gate, companies, id)) : [];
  return holders.find(Boolean)?.id ?? homeCompanyId(gate, actor);
}
