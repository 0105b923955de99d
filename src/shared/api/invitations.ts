import { z } from 'zod';
import { Role } from '../access.ts';
import { Name } from '../permission.ts';
import { Invitation, JoinRequest, NewLink } from '../team.ts';
import { contracts } from './contract.ts';

const Terms = z.strictObject({ label: Name.optional(), days: z.int().min(1).max(30).default(7) });

export const invitations = contracts('invitations', {
  list: {
    method: 'GET',
    path: '/api/invitations',
    action: 'company:read',
    reply: z.object({ invitations: z.array(Invitation) }),
  },
  invitePerson: {
    method: 'POST',
    path: '/api/invitations',
    action: 'members:manage',
    body: Terms.extend({ role: Role.default('member') }),
    reply: NewLink,
  },
  inviteAgent: {
    method: 'POST',
    path: '/api/agent-invitations',
    action: 'own-agents:invite',
    body: Terms,
    reply: NewLink,
  },
  withdraw: {
    method: 'DELETE',
    path: '/api/invitations/:id',
    action: 'own-agents:invite',
  },
  joinRequests: {
    method: 'GET',
    path: '/api/join-requests',
    action: 'company:read',
    reply: z.object({ requests: z.array(JoinRequest) }),
  },
  answerJoinRequest: {
    method: 'POST',
    path: '/api/join-requests/:id',
    action: 'agents:manage',
    body: z.strictObject({ isApproved: z.boolean() }),
  },
});
