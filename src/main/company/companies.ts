import type { Company } from '../../shared/access.ts';
import { freshChanges, type Edit } from '../../shared/edit.ts';
import { pick } from '../../shared/named.ts';
import { listCompanies, updateCompany } from '../store/companies.ts';
import type { Store } from '../store/database.ts';
import { pickMember } from './lookups.ts';

/** `reference` must name the company of the call. */
export function changeCompany(
  store: Store,
  companyId: string,
  reference: string,
  edit: Edit<Partial<Company>>,
): Company {
  const own = listCompanies(store).filter(({ id }) => id === companyId);
  const before = pick(own, reference);
  const { name, defaultResponsibleUserId: person } = { ...before, ...freshChanges(before, edit) };
  const company = {
    id: companyId,
    name,
    defaultResponsibleUserId: person && pickMember(store, companyId, person, 'user').principalId,
  };
  updateCompany(store, company);
  return company;
}
