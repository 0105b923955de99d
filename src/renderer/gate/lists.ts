import { API } from '../../shared/api/index.ts';
import { useLive } from './queries.ts';

/** Follows the audit log too, since only an audit event reports that an agent has called. */
export const useAgents = () => useLive(API.agents.list, ['agents', 'audit']);

export const useProjects = () => useLive(API.projects.list, ['projects']);

export const useApprovals = () => useLive(API.approvals.list, ['approvals']);
