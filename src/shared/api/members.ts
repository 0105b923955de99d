import { z } from 'zod';
import { Member, MemberChanges, MemberStatus, Reference, Role } from '../access.ts';
import { EDIT_FIELDS } from '../edit.ts';
import { english, msg } from '../messages/index.ts';
import { Name } from '../permission.ts';
import { contracts } from './contract.ts';

const NewMember = z
  .strictObject({
    name: Name.optional(),
    userId: Reference.optional(),
    role: Role.default('member'),
    status: MemberStatus.default('active'),
  })
  .refine(({ name, userId }) => !name !== !userId, english(msg('error.input.nameOrUser')));

export const members = contracts('members', {
  list: {
    method: 'GET',
    path: '/api/members',
    action: 'company:read',
    reply: z.object({ members: z.array(Member) }),
  },
  add: {
    method: 'POST',
    path: '/api/members',
    action: 'members:manage',
    body: NewMember,
    reply: Member,
  },
  change: {
    method: 'PATCH',
    path: '/api/members/:id',
    action: 'members:manage',
    body: MemberChanges.extend(EDIT_FIELDS),
    reply: Member,
  },
});
