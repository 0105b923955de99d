import { pick } from '../../shared/named.ts';
import type { Topic } from '../../shared/events.ts';
import type { Permit } from '../access/permit.ts';
import { deleteAgent, listAgents } from '../store/agents.ts';
import type { Store } from '../store/database.ts';
import { deleteProject, listProjects } from '../store/projects.ts';
import type { Answers } from './answers.ts';
import type { StandingAnswers } from './standing-answers.ts';

export const AGENT_REMOVAL_TOPICS: Topic[] = ['agents', 'keys', 'clients', 'rules', 'remembered', 'tool-permissions'];
export const PROJECT_REMOVAL_TOPICS: Topic[] = ['projects', 'rules', 'remembered', 'tool-permissions'];

/** Deletes an agent or a project together with the answers and questions that are in memory for it. */
export const createRemoval = (store: Store, answers: Answers, standing: StandingAnswers) => ({
  agent(by: Permit, reference: string) {
    const agent = pick(listAgents(store, by.companyId), reference);
    deleteAgent(store, agent);
    standing.forget(by.companyId, (answer) => answer.beingId === agent.id);
    answers.denyAllOf(agent.id, by.actor);
    answers.withdrawNaming(agent.id);
  },
  project({ companyId }: Permit, reference: string) {
    const project = pick(listProjects(store, companyId), reference);
    deleteProject(store, project);
    standing.forget(companyId, ({ projectId }) => projectId === project.id);
    answers.withdrawNaming(project.id);
  },
});
export type Removal = ReturnType<typeof createRemoval>;
