import { API } from '../../shared/api/index.ts';
import { useLive } from './queries.ts';

/** An agent's call changes when it last called, and is announced only as an audit entry. */
export const useAgents = () => useLive(API.agents.list, ['agents', 'audit']);

export const useProjects = () => useLive(API.projects.list, ['projects']);

export const useApprovals = () => useLive(API.approvals.list, ['approvals']);
