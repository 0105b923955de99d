import { randomUUID } from 'node:crypto';
import type { MemberStatus } from '../../shared/access.ts';
import type { Agent, AgentMachine } from '../../shared/agent.ts';
import { notFound } from '../../shared/errors.ts';
import type { Store } from './database.ts';
import { insertMember } from './members.ts';

type Row = Omit<Agent, 'isCurator' | 'machine'> & { isCurator: number; machine: string | null };

const SELECT = `SELECT id, company_id AS companyId, name, is_curator AS isCurator, stance, client, machine, created_at AS createdAt,
  responsible_user_id AS responsibleUserId, last_called_at AS lastCalledAt FROM agents`;

const toAgent = ({ machine, ...row }: Row): Agent => ({
  ...row,
  isCurator: row.isCurator === 1,
  ...(machine && { machine: JSON.parse(machine) as AgentMachine }),
});

export const listAgents = (store: Store, companyId: string) =>
  store.all<Row>(`${SELECT} WHERE company_id = ? ORDER BY rowid`, companyId).map(toAgent);

export function findAgent(store: Store, id: string): Agent | undefined {
  const row = store.get<Row>(`${SELECT} WHERE id = ?`, id);
  return row && toAgent(row);
}

export function getAgent(store: Store, companyId: string, id: string): Agent {
  const agent = findAgent(store, id);
  if (agent?.companyId !== companyId) throw notFound();
  return agent;
}

export function insertAgent(
  store: Store,
  agent: Pick<Agent, 'companyId' | 'name' | 'isCurator' | 'responsibleUserId' | 'machine'> & { client?: string },
  status?: MemberStatus,
): Agent {
  const id = randomUUID();
  store.run(
    `INSERT INTO agents (id, company_id, name, is_curator, responsible_user_id, client, machine, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    id,
    agent.companyId,
    agent.name,
    Number(agent.isCurator),
    agent.responsibleUserId,
    agent.client ?? null,
    JSON.stringify(agent.machine),
    new Date().toISOString(),
  );
  insertMember(store, agent.companyId, { agentId: id }, 'member', status);
  return getAgent(store, agent.companyId, id);
}

export function updateAgent(store: Store, { id, name, isCurator, stance }: Agent) {
  store.run('UPDATE agents SET name = ?, is_curator = ?, stance = ? WHERE id = ?', name, Number(isCurator), stance, id);
}

export function deleteAgent(store: Store, { id }: Agent) {
  store.run('DELETE FROM tool_permissions WHERE owner_id = ?', id);
  store.run('DELETE FROM agents WHERE id = ?', id);
}

export function noteAgentCall(store: Store, id: string, at: string) {
  store.run('UPDATE agents SET last_called_at = ? WHERE id = ?', at, id);
}
