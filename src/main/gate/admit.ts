import type { AgentActor, Refusal } from '../../shared/access.ts';
import type { Effect, Pattern } from '../../shared/effect.ts';
import { flatMap } from '../../shared/lists.ts';
import type { Project } from '../../shared/project.ts';
import { authorize } from '../access/authorize.ts';
import { needsPerson } from '../access/confinement.ts';
import { agentFacts } from '../access/gather.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import type { Situation } from '../chain/situation.ts';
import { locateClause } from '../effects/locate.ts';
import type { RunScope } from '../sandbox/profile.ts';
import { runScopeOf } from '../sandbox/run-scope.ts';

/** What authorization says of a request as a whole, and of each of its effects. */
export interface Admission extends Pick<Situation, 'refuse' | 'distrusted'> {
  refusal?: Refusal;
  needsPerson: (effect: Effect) => boolean;
  /** The person who is asked if the request needs an answer. */
  responsibleUserId?: string;
  /** What its commands are confined to, if it is less than the project. */
  scope?: RunScope;
  /** Other people's private resources. */
  closed: Pattern[];
}

export interface AdmissionRequest {
  actor: AgentActor;
  /** The project that holds the request's `cwd`. */
  project?: Project;
  projects: readonly Project[];
}

export function admit(source: FactSource, { actor, project, projects }: AdmissionRequest): Admission {
  const { companyId } = actor;
  const stored = agentFacts(source, actor);
  const { disk } = machineOf(source, actor.agentId);
  const privateResources = flatMap(stored.privateResources, (each) =>
    locateClause({ ...each, result: 'Denied' as const }, projects, disk),
  );
  const facts = privateResources.length > 0 ? { ...stored, privateResources } : stored;
  return {
    refusal: authorize(facts, 'agent:ask', { companyId, projectId: project?.id }),
    refuse: (effect) => authorize(facts, 'agent:ask', { companyId, effect, projects }),
    needsPerson: (effect) => needsPerson(facts, effect),
    distrusted: facts.lowTrust !== undefined,
    responsibleUserId: facts.responsibleUserId,
    scope: runScopeOf(facts),
    closed: flatMap(facts.privateResources, ({ ownerId, pattern }) =>
      ownerId === facts.responsibleUserId ? [] : pattern,
    ),
  };
}
