import { API } from '../../../shared/api/index.ts';
import { pick } from '../../../shared/named.ts';
import type { FactSource } from '../../access/machines.ts';
import type { Change, Changes } from '../../audit/changes.ts';
import {
  changeUser,
  companyKnowing,
  describePerson,
  issueKeyFor,
  pickHolder,
  withEmail,
} from '../../company/people.ts';
import { daysFrom } from '../../identity/keys.ts';
import type { Founding } from '../../store/companies.ts';
import { listUsers } from '../../store/users.ts';
import type { Invitations } from '../../team/invitations.ts';
import { route } from '../route.ts';

export function userRoutes(
  source: FactSource,
  now: () => number,
  founding: Founding,
  invitations: Invitations,
  changes: Changes,
) {
  const { store } = source;
  const commitAbout = <Result>(person: string, change: Change, work: () => Result) =>
    changes.commit(work, { ...change, companyId: companyKnowing(store, person, change.companyId) });
  return [
    route(API.users.me, { handle: ({ actor }) => describePerson(source, actor) }),
    route(API.users.list, { handle: () => ({ users: listUsers(store).map((user) => withEmail(store, user)) }) }),
    route(API.users.account, { handle: ({ actor }) => withEmail(store, pick(listUsers(store), actor.userId)) }),
    route(API.users.change, {
      handle: ({ params, body, asChange }) =>
        commitAbout(params.id, asChange(['access']), () => changeUser(store, founding, params.id, body)),
    }),
    route(API.users.addLink, {
      handle: ({ by, actor, params, asChange }) =>
        commitAbout(params.id, asChange(['access']), () =>
          invitations.accountLink(pickHolder(store, founding, by, params.id).id, actor.userId, actor.keyId),
        ),
    }),
    route(API.users.addKey, {
      handle: ({ by, actor, params, body, asChange }) =>
        commitAbout(params.id, asChange(['keys']), () =>
          issueKeyFor(
            store,
            pickHolder(store, founding, by, params.id),
            body.name,
            daysFrom(now(), body.days),
            actor.keyId,
          ),
        ),
    }),
  ];
}
