import { useMemo } from 'react';
import { API } from '../../shared/api/index.ts';
import { useProjects } from './lists.ts';
import { useLive } from './queries.ts';

/** The agents and projects that a rule can name. */
export function useDirectory() {
  const liveAgents = useLive(API.agents.list, ['agents']);
  const liveProjects = useProjects();
  const lists = useMemo(() => {
    const [agents, projects] = [liveAgents.data?.beings ?? [], liveProjects.data?.projects ?? []];
    return { agents, projects, names: new Map([...agents, ...projects].map(({ id, name }) => [id, name])) };
  }, [liveAgents.data, liveProjects.data]);
  return { ...lists, liveAgents };
}

export type Directory = ReturnType<typeof useDirectory>;
