import { GRANT_LIMITS, type Grant, type GrantInput, type Member, type MemberChanges } from '../../shared/access.ts';
import { freshChanges, type Edit } from '../../shared/edit.ts';
import { AssentError, invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { pick } from '../../shared/named.ts';
import type { Permit } from '../access/permit.ts';
import { isAtLeast } from '../access/roles.ts';
import type { Store } from '../store/database.ts';
import { insertGrant, insertMember, listGrants, listMembers, updateMember } from '../store/members.ts';
import { listProjects } from '../store/projects.ts';
import { insertUser, listUsers } from '../store/users.ts';
import { pickMember, pickTask } from './lookups.ts';

const isFullOwner = ({ role, status, allProjects }: Member) => role === 'owner' && status === 'active' && allProjects;

/** The members, with a mark on each person whom an instance admin has suspended. */
export function describeMembers(store: Store, companyId: string): Member[] {
  const suspended = new Set(listUsers(store).flatMap(({ id, isSuspended }) => (isSuspended ? id : [])));
  return listMembers(store, companyId).map((member) =>
    suspended.has(member.principalId) ? { ...member, isSuspended: true } : member,
  );
}

/** Only an instance admin can see, and so name, the people of other companies. */
function existingUserId(store: Store, by: Permit, reference: string): string {
  by.demand('instance:manage');
  const { id, name } = pick(listUsers(store), reference);
  if (listMembers(store, by.companyId).some(({ principalId }) => principalId === id))
    throw new AssentError('conflict', msg('error.access.memberExists', { name }));
  return id;
}

export function addMember(
  store: Store,
  by: Permit,
  input: Pick<Member, 'role' | 'status'> & { name?: string; userId?: string },
) {
  if (input.role === 'owner') by.demand('company:manage');
  const userId = input.name ? insertUser(store, input.name).id : existingUserId(store, by, input.userId ?? '');
  return pickMember(store, by.companyId, insertMember(store, by.companyId, { userId }, input.role, input.status));
}

/** Refuses to leave a company without an owner. Call it in a transaction. */
export function changeMember(store: Store, by: Permit, reference: string, edit: Edit<MemberChanges>): Member {
  const before = pickMember(store, by.companyId, reference);
  const member = { ...before, ...freshChanges(before, edit) };
  if (member.kind === 'agent' && isAtLeast(member.role, 'operator')) throw invalid(msg('error.access.agentRole'));
  if (before.role === 'owner' || member.role === 'owner') by.demand('company:manage');
  updateMember(store, member);
  if (isFullOwner(before) && !listMembers(store, by.companyId).some(isFullOwner))
    throw new AssentError('conflict', msg('error.access.lastOwner'));
  return member;
}

/** Refuses a grant that would have no effect. */
function assertGrantFits({ permission, projectId, taskId }: GrantInput, member: Member) {
  const { holders, project, task } = GRANT_LIMITS[permission];
  if (!holders.includes(member.kind)) throw invalid(msg(`error.access.notGrantable.${member.kind}`, { permission }));
  if (projectId ? !project : project === 'required')
    throw invalid(msg(`error.access.grant${project ? 'Needs' : 'TakesNo'}Project`, { permission }));
  if (!taskId !== !task) throw invalid(msg(`error.access.grant${task ? 'Needs' : 'TakesNo'}Task`, { permission }));
}

export function addGrant(store: Store, by: Permit, input: GrantInput): Grant {
  const { companyId } = by;
  const member = pickMember(store, companyId, input.memberId);
  assertGrantFits(input, member);
  const grant = {
    memberId: member.id,
    permission: input.permission,
    projectId: input.projectId ? pick(listProjects(store, companyId), input.projectId).id : null,
    taskId: input.taskId ? pickTask(store, by, input.taskId).id : null,
  };
  const isSame = (other: Grant) =>
    Object.entries(grant).every(([field, value]) => other[field as keyof Grant] === value);
  if (listGrants(store, companyId).some(isSame))
    throw new AssentError('conflict', msg('error.access.grantExists', { name: member.name }));
  const id = insertGrant(store, grant);
  return pick(listGrants(store, companyId), id);
}
