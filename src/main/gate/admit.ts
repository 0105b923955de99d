import type { AgentActor, Refusal } from '../../shared/access.ts';
import type { Effect } from '../../shared/effect.ts';
import type { Project } from '../../shared/project.ts';
import { authorize } from '../access/authorize.ts';
import { needsPerson } from '../access/confinement.ts';
import { agentFacts } from '../access/gather.ts';
import type { Situation } from '../chain/situation.ts';
import type { Gate } from './gate.ts';

/** What authorization says of a request as a whole, and of each of its effects. */
export interface Admission extends Pick<Situation, 'refuse' | 'distrusted'> {
  refusal?: Refusal;
  needsPerson(effect: Effect): boolean;
  /** Who is asked, if it comes to that. */
  responsibleUserId?: string;
}

export interface AdmissionRequest {
  actor: AgentActor;
  /** The project that holds the request's `cwd`. */
  project?: Project;
  projects: readonly Project[];
  tool?: string;
}

export function admit(gate: Gate, { actor, project, projects }: AdmissionRequest): Admission {
  const { companyId } = actor;
  const facts = agentFacts(gate, actor);
  return {
    refusal: authorize(facts, 'agent:ask', { companyId, projectId: project?.id }),
    refuse: (effect) => authorize(facts, 'agent:ask', { companyId, effect, projects }),
    needsPerson: (effect) => needsPerson(facts, effect),
    distrusted: facts.lowTrust !== undefined,
    responsibleUserId: facts.responsibleUserId,
  };
}
