import { API } from '../../../../shared/api/index.ts';
import type { Member } from '../../../../shared/access.ts';
import { AssentError, invalid } from '../../../../shared/errors.ts';
import { isAtLeast } from '../../../access/roles.ts';
import { insertMember, listMembers, updateMember } from '../../../store/members.ts';
import { insertUser, listUsers } from '../../../store/users.ts';
import { demand, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { pickMember, type BoardCall } from './lookups.ts';

const isInCharge = ({ role, status, allProjects }: Member) => role === 'owner' && status === 'active' && allProjects;

/** Only an instance admin can see, and so name, the people of other companies. */
function existingUserId(call: BoardCall, reference: string): string {
  demand(call, 'instance:manage');
  const { id, name } = pick(listUsers(call.gate.store), reference);
  if (listMembers(call.gate.store, call.companyId).some(({ principalId }) => principalId === id)) {
    throw new AssentError('conflict', `${name} is a member already.`);
  }
  return id;
}

export const MEMBER_ROUTES = [
  route(API.members.list, {
    handle: ({ gate, companyId }) => ({ members: listMembers(gate.store, companyId) }),
  }),
  route(API.members.add, {
    changes: ['access'],
    handle(call) {
      const { gate, companyId, body } = call;
      if (body.role === 'owner') demand(call, 'company:manage');
      const userId = body.name ? insertUser(gate.store, body.name).id : existingUserId(call, body.userId ?? '');
      return pickMember(call, insertMember(gate.store, companyId, { userId }, body.role, body.status));
    },
  }),
  route(API.members.change, {
    changes: ['access'],
    handle(call) {
      const { gate, companyId, params, body } = call;
      const before = pickMember(call, params.id);
      const member = { ...before, ...body };
      if (member.kind === 'agent' && isAtLeast(member.role, 'operator'))
        throw invalid('An agent is a member or a viewer.');
      if (before.role === 'owner' || member.role === 'owner') demand(call, 'company:manage');
      updateMember(gate.store, member);
      if (isInCharge(before) && !listMembers(gate.store, companyId).some(isInCharge)) {
        throw new AssentError(
          'conflict',
          'A company needs one active owner with all its projects. Make another first.',
        );
      }
      return member;
    },
  }),
];
