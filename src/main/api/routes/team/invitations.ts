import type { z } from 'zod';
import { API } from '../../../../shared/api/index.ts';
import type { Terms } from '../../../../shared/api/invitations.ts';
import type { Member } from '../../../../shared/access.ts';
import { JoinRequest } from '../../../../shared/team.ts';
import { findAccount } from '../../../store/accounts.ts';
import { getAgent } from '../../../store/agents.ts';
import { deleteLink, listInvitations, type Link } from '../../../store/links.ts';
import { listMembers, updateMember } from '../../../store/members.ts';
import { findUser } from '../../../store/users.ts';
import { demand, may, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { demandMembership, type BoardCall } from '../access/lookups.ts';
import { actionToMake, issueLink } from './links.ts';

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
  route(API.invitations.list, {
    handle: (call) => ({
      invitations: visibleInvitations(call).map(({ id, kind, label, role, madeBy, expiresAt }) => {
        return { id, kind, label, role, expiresAt, invitedBy: findUser(call.gate.store, madeBy)?.name ?? '' };
      }),
    }),
  }),
  route(API.invitations.invitePerson, {
    changes: ['access'],
    handle: (call) => invite(call, { kind: 'person', role: call.body.role }, call.body),
  }),
  route(API.invitations.inviteAgent, {
    changes: ['access'],
    handle(call) {
      demandMembership(call);
      return invite(call, { kind: 'agent', role: 'member' }, call.body);
    },
  }),
  route(API.invitations.withdraw, {
    changes: ['access'],
    handle: (call) => deleteLink(call.gate.store, pick(visibleInvitations(call), call.params.id)),
  }),
  route(API.invitations.joinRequests, {
    handle: (call) => ({
      requests: pendingMembers(call)
        .filter((member) => may(call, actionToAdmit(member)))
        .map((member) => JoinRequest.parse({ ...member, detail: detailOf(call, member) })),
    }),
  }),
  route(API.invitations.answerJoinRequest, {
    changes: ['access'],
    handle(call) {
      const { gate, params, body } = call;
      const member = pick(pendingMembers(call), params.id);
      demand(call, actionToAdmit(member));
      updateMember(gate.store, { ...member, status: body.isApproved ? 'active' : 'archived' });
    },
  }),
];
