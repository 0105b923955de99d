import { API } from '../../../../shared/api/index.ts';
import { GRANT_LIMITS, type Grant, type GrantInput, type Member } from '../../../../shared/access.ts';
import { AssentError, invalid } from '../../../../shared/errors.ts';
import { deleteGrant, insertGrant, listGrants } from '../../../store/members.ts';
import { listProjects } from '../../../store/projects.ts';
import { pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { isVisible } from '../../visible.ts';
import { pickMember, pickTask } from './lookups.ts';

/** Refuses a grant that would be stored and never heeded. */
function checkFit({ permission, projectId, taskId }: GrantInput, member: Member) {
  const { holders, project, task } = GRANT_LIMITS[permission];
  if (!holders.includes(member.kind))
    throw invalid(`${permission} cannot be granted to ${member.kind === 'agent' ? 'an agent' : 'a person'}.`);
  if (projectId ? !project : project === 'required')
    throw invalid(`${permission} ${project ? 'needs a' : 'takes no'} project.`);
  if (!taskId !== !task) throw invalid(`${permission} ${task ? 'needs a' : 'takes no'} task.`);
}

export const GRANT_ROUTES = [
  route(API.grants.list, {
    handle: (call) => ({
      grants: listGrants(call.gate.store, call.companyId).filter((grant) => isVisible(call, grant)),
    }),
  }),
  route(API.grants.add, {
    changes: ['access'],
    handle(call) {
      const { gate, companyId, body } = call;
      const member = pickMember(call, body.memberId);
      checkFit(body, member);
      const grant = {
        memberId: member.id,
        permission: body.permission,
        projectId: body.projectId ? pick(listProjects(gate.store, companyId), body.projectId).id : null,
        taskId: body.taskId ? pickTask(call, body.taskId).id : null,
      };
      const isSame = (other: Grant) =>
        Object.entries(grant).every(([field, value]) => other[field as keyof Grant] === value);
      if (listGrants(gate.store, companyId).some(isSame))
        throw new AssentError('conflict', `${member.name} has that grant already.`);
      const id = insertGrant(gate.store, grant);
      return pick(listGrants(gate.store, companyId), id);
    },
  }),
  route(API.grants.delete, {
    changes: ['access'],
    handle: ({ gate, companyId, params }) =>
      deleteGrant(gate.store, pick(listGrants(gate.store, companyId), params.id)),
  }),
];
