import type { AgentActor, Refusal } from '../../shared/access.ts';
import type { Project } from '../../shared/project.ts';
import { authorize } from '../access/authorize.ts';
import type { Situation } from '../chain/situation.ts';
import type { Gate } from './gate.ts';

/** What authorization says of a request as a whole, and of each of its effects. */
export interface Admission extends Pick<Situation, 'refuse' | 'distrusted'> {
  refusal?: Refusal;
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

export function admit(_gate: Gate, { actor }: AdmissionRequest): Admission {
  const { companyId, responsibleUserId } = actor;
  const refusal = authorize(actor, 'agent:ask', { companyId, actorCompanyIds: [companyId] });
  return { refusal, responsibleUserId, refuse: () => refusal, distrusted: false };
}
