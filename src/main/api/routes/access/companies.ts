import { API } from '../../../../shared/api/index.ts';
import { ACTIONS, Role } from '../../../../shared/access.ts';
import { personFacts } from '../../../access/gather.ts';
import { recordChange } from '../../../gate/record.ts';
import { insertCompany, listCompanies, updateCompany } from '../../../store/companies.ts';
import { listUsers } from '../../../store/users.ts';
import { companiesOf, lineOf, may, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { pickMember } from './lookups.ts';

export const COMPANY_ROUTES = [
  route(API.users.me, {
    handle({ gate, actor }) {
      const { standings } = personFacts(gate.store, actor.userId);
      const companies = companiesOf(gate, actor.userId).map((company) => ({
        ...company,
        role: Role.safeParse(standings.get(company.id)?.role).data ?? null,
        actions: ACTIONS.filter((action) => action !== 'anyone' && may({ gate, actor, companyId: company.id }, action)),
      }));
      return { user: pick(listUsers(gate.store), actor.userId), companies };
    },
  }),
  route(API.companies.list, {
    handle: ({ gate, actor }) => ({ companies: companiesOf(gate, actor.userId) }),
  }),
  route(API.companies.add, {
    // No `changes`: that would name the new company in the log of another.
    handle({ gate, actor, request, body }) {
      const company = gate.store.transaction(() => {
        const company = insertCompany(gate.store, body.name, actor.userId);
        recordChange(gate, actor, company.id, { what: lineOf(request), summary: 'Add a company', details: body });
        return company;
      });
      gate.events.publish({ topic: 'access' });
      return company;
    },
  }),
  route(API.companies.change, {
    changes: ['access'],
    handle(call) {
      const { gate, companyId, params, body } = call;
      const company = pick(
        listCompanies(gate.store).filter(({ id }) => id === companyId),
        params.id,
      );
      const { name = company.name, defaultResponsibleUserId: person = company.defaultResponsibleUserId } = body;
      const changed = {
        id: companyId,
        name,
        defaultResponsibleUserId: person && pickMember(call, person, 'user').principalId,
      };
      updateCompany(gate.store, changed);
      return changed;
    },
  }),
];
