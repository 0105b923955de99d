import { randomUUID } from 'node:crypto';
import type { Grant, Member, MemberStatus, Role } from '../../shared/access.ts';
import type { Store } from './database.ts';

type Row = Omit<Member, 'allProjects'> & { allProjects: number };

const SELECT = `SELECT members.id, members.company_id AS companyId, iif(user_id IS NULL, 'agent', 'user') AS kind,
  coalesce(user_id, agent_id) AS principalId, coalesce(users.name, agents.name) AS name, role, status,
  all_projects AS allProjects
  FROM members LEFT JOIN users ON users.id = user_id LEFT JOIN agents ON agents.id = agent_id`;

const toMember = (row: Row): Member => ({ ...row, allProjects: row.allProjects === 1 });

/** People first. */
export const listMembers = (store: Store, companyId: string) =>
  store
    .all<Row>(`${SELECT} WHERE members.company_id = ? ORDER BY user_id IS NULL, members.rowid`, companyId)
    .map(toMember);

/** A user's or an agent's memberships, oldest first. */
export const membershipsOf = (store: Store, principalId: string) =>
  store
    .all<Row>(`${SELECT} WHERE user_id = ? OR agent_id = ? ORDER BY members.rowid`, principalId, principalId)
    .map(toMember);

/** Returns the membership's id. */
export function insertMember(
  store: Store,
  companyId: string,
  { userId, agentId }: { userId?: string; agentId?: string },
  role: Role,
  status: MemberStatus = 'active',
): string {
  const id = randomUUID();
  store.run(
    'INSERT INTO members (id, company_id, user_id, agent_id, role, status) VALUES (?, ?, ?, ?, ?, ?)',
    id,
    companyId,
    userId,
    agentId,
    role,
    status,
  );
  return id;
}

export function updateMember(store: Store, { id, role, status, allProjects }: Member) {
  store.run(
    'UPDATE members SET role = ?, status = ?, all_projects = ? WHERE id = ?',
    role,
    status,
    Number(allProjects),
    id,
  );
}

export const listGrants = (store: Store, companyId: string) =>
  store.all<Grant>(
    `SELECT grants.id, member_id AS memberId, member.name AS memberName, permission, project_id AS projectId,
       task_id AS taskId, coalesce(projects.name, tasks.name) AS limitedTo
     FROM grants JOIN (${SELECT}) AS member ON member.id = member_id
     LEFT JOIN projects ON projects.id = project_id LEFT JOIN tasks ON tasks.id = task_id
     WHERE member.companyId = ? ORDER BY grants.rowid`,
    companyId,
  );

export function insertGrant(
  store: Store,
  grant: Pick<Grant, 'memberId' | 'permission' | 'projectId' | 'taskId'>,
): string {
  const id = randomUUID();
  store.run(
    `INSERT INTO grants (id, member_id, permission, project_id, task_id)
     VALUES (:id, :memberId, :permission, :projectId, :taskId)`,
    { ...grant, id },
  );
  return id;
}

export function deleteGrant(store: Store, { id }: Grant) {
  store.run('DELETE FROM grants WHERE id = ?', id);
}
