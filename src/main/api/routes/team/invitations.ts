import { z } from 'zod';
import { Role, type Member } from '../../../../shared/access.ts';
import { Name } from '../../../../shared/permission.ts';
import { Invitation, JoinRequest, NewLink } from '../../../../shared/team.ts';
import { findAccount } from '../../../store/accounts.ts';
import { getAgent } from '../../../store/agents.ts';
import { deleteLink, listInvitations, type Link } from '../../../store/links.ts';
import { listMembers, updateMember } from '../../../store/members.ts';
import { findUser } from '../../../store/users.ts';
import { demand, may, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { demandMembership, type BoardCall } from '../access/lookups.ts';
import { actionToMake, issueLink } from './links.ts';

const Terms = z.strictObject({ label: Name.optional(), days: z.int().min(1).max(30).default(7) });

function invite(call: BoardCall, link: Pick<Link, 'kind' | 'role'>, { label = '', days }: z.infer<typeof Terms>) {
  const { gate, actor, companyId } = call;
  demand(call, actionToMake(link));
  return issueLink(gate, { ...link, label, companyId, userId: actor.userId, madeBy: actor.userId }, days);
}

const visibleInvitations = (call: BoardCall) =>
  listInvitations(call.gate.store, call.companyId, call.gate.now()).filter(
    ({ madeBy }) => madeBy === call.actor.userId || may(call, 'members:manage'),
  );

const pendingMembers = ({ gate, companyId }: BoardCall) =>
  listMembers(gate.store, companyId).filter(({ status }) => status === 'pending');

const actionToAdmit = ({ kind, role }: Member) =>
  kind === 'agent' ? 'agents:manage' : actionToMake({ kind: 'person', role });

function detailOf({ gate: { store } }: BoardCall, { kind, companyId, principalId }: Member) {
  if (kind === 'user') return findAccount(store, 'userId', principalId)?.email ?? '';
  return findUser(store, getAgent(store, companyId, principalId).responsibleUserId)?.name ?? '';
}

export const INVITATION_ROUTES = [
  route({
    method: 'GET',
    path: '/api/invitations',
    action: 'company:read',
    summary: 'List the open invitations',
    reply: z.object({ invitations: z.array(Invitation) }),
    handle: (call) => ({
      invitations: visibleInvitations(call).map(({ id, kind, label, role, madeBy, expiresAt }) => {
        return { id, kind, label, role, expiresAt, invitedBy: findUser(call.gate.store, madeBy)?.name ?? '' };
      }),
    }),
  }),
  route({
    method: 'POST',
    path: '/api/invitations',
    action: 'members:manage',
    summary: 'Invite a person',
    body: Terms.extend({ role: Role.default('member') }),
    reply: NewLink,
    changes: ['access'],
    handle: (call) => invite(call, { kind: 'person', role: call.body.role }, call.body),
  }),
  route({
    method: 'POST',
    path: '/api/agent-invitations',
    action: 'own-agents:invite',
    summary: 'Invite an agent on another machine, which you will answer for',
    body: Terms,
    reply: NewLink,
    changes: ['access'],
    handle(call) {
      demandMembership(call);
      return invite(call, { kind: 'agent', role: 'member' }, call.body);
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/invitations/:id',
    action: 'own-agents:invite',
    summary: 'Withdraw an invitation',
    changes: ['access'],
    handle: (call) => deleteLink(call.gate.store, pick(visibleInvitations(call), call.params.id)),
  }),
  route({
    method: 'GET',
    path: '/api/join-requests',
    action: 'company:read',
    summary: 'List the people and agents that you could let in',
    reply: z.object({ requests: z.array(JoinRequest) }),
    handle: (call) => ({
      requests: pendingMembers(call)
        .filter((member) => may(call, actionToAdmit(member)))
        .map((member) => JoinRequest.parse({ ...member, detail: detailOf(call, member) })),
    }),
  }),
  route({
    method: 'POST',
    path: '/api/join-requests/:id',
    action: 'agents:manage',
    summary: 'Approve or decline a request to join',
    body: z.strictObject({ isApproved: z.boolean() }),
    changes: ['access'],
    handle(call) {
      const { gate, params, body } = call;
      const member = pick(pendingMembers(call), params.id);
      demand(call, actionToAdmit(member));
      updateMember(gate.store, { ...member, status: body.isApproved ? 'active' : 'archived' });
    },
  }),
];
