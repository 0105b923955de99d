import type { Agent } from '../../shared/agent.ts';
import type { Approval } from '../../shared/approval.ts';
import type { Project } from '../../shared/project.ts';
import { useLive } from './use-live.ts';

/** An agent's call changes when it last called, and is announced only as an audit entry. */
export const useAgents = () => useLive<{ beings: Agent[] }>('/api/beings', ['agents', 'audit']);

export const useProjects = () => useLive<{ projects: Project[] }>('/api/projects', ['projects']);

export const useApprovals = () => useLive<Record<'approvals' | 'missed', Approval[]>>('/api/approvals', ['approvals']);
