import { Role, type Action, type Permission } from '../../shared/access.ts';
import type { Resource, Membership } from './facts.ts';

/** The lowest role that may do each action. */
const LEAST_ROLE: Partial<Record<Action, Role>> = {
  'company:read': 'viewer',
  'audit:read': 'viewer',
  'own-agents:invite': 'member',
  'runs:manage': 'operator',
  'tasks:manage': 'operator',
  'agents:manage': 'operator',
  'approvals:answer': 'admin',
  'rules:manage': 'admin',
  'projects:manage': 'admin',
  'members:manage': 'admin',
  'company:manage': 'owner',
};

/** These affect every project, so a member who is limited to some projects may not do them. */
const COMPANY_WIDE: readonly Action[] = [
  'audit:read',
  'rules:manage',
  'projects:manage',
  'members:manage',
  'company:manage',
];

/** From the highest to the lowest. */
const ROLES: readonly string[] = Role.options;

/** False for a role that is not known. */
export function isAtLeast(role: string, least: Role): boolean {
  const rank = ROLES.indexOf(role);
  return rank !== -1 && rank <= ROLES.indexOf(least);
}

export const isActive = (membership: Membership | undefined): membership is Membership =>
  membership?.status === 'active' && isAtLeast(membership.role, 'viewer');

const isGranted = ({ grants }: Membership, permission: Permission | Action, projectId: string | undefined) =>
  grants.some((grant) => grant.permission === permission && (grant.projectId ?? projectId) === projectId);

export const worksIn = (membership: Membership, projectId: string) =>
  membership.allProjects || isGranted(membership, 'projects:work', projectId);

/** Whether an active person's role or grants cover an action. A viewer can only read, whatever their grants. */
export function permits(membership: Membership, userId: string, action: Action, { projectId, of }: Resource): boolean {
  const least = LEAST_ROLE[action];
  if (!least || (!membership.allProjects && COMPANY_WIDE.includes(action))) return false;
  if (isAtLeast(membership.role, least)) return true;
  if (!isAtLeast(membership.role, 'member')) return false;
  const isForOwn = action === 'approvals:answer' && (!of || of.userId === userId);
  return isForOwn || isGranted(membership, action, projectId);
}
