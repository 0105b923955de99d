import type { Action, Actor, Refusal, RefusalReason } from '../../shared/access.ts';
import type { Effect } from '../../shared/effect.ts';
import { mayBeWithin } from '../../shared/paths.ts';
import type { Project } from '../../shared/project.ts';
import { match, reaches } from '../chain/matching.ts';
import { projectHolding, rootsOf } from '../chain/situation.ts';
import { isConfined, isGuessedPath, onlyReads, placeOf, scopeObjection, trustObjection } from './confinement.ts';
import type { ActorFacts, AgentFacts, PersonFacts, Resource, Standing } from './facts.ts';
import { isActive, isAtLeast, permits, worksIn } from './roles.ts';

type Verdict = Refusal | undefined;

const refuseIf = (holds: unknown, reason: RefusalReason, detail: string): Verdict =>
  holds ? { reason, detail } : undefined;

const ELSEWHERE: Refusal = { reason: 'other_company', detail: 'That belongs to another company, or does not exist.' };

const inactive = (who: string, standing: Standing | undefined): Refusal => ({
  reason: 'inactive_membership',
  detail:
    standing?.status === 'active'
      ? `${who} role, "${standing.role}", is not one that Assent knows.`
      : `${who} membership is ${standing?.status ?? 'gone'}. An admin of the company can make it active.`,
});

function authorizePerson(person: PersonFacts, action: Action, resource: Resource): Verdict {
  if (action === 'self:read' || action === 'own-keys:manage' || person.isInstanceAdmin) return undefined;
  const standing = person.standings.get(resource.companyId);
  if (!standing || standing.status === 'archived') return ELSEWHERE;
  if (!isActive(standing)) return inactive('Your', standing);
  if (action === 'instance:manage') return { reason: 'not_permitted', detail: 'Only an instance admin may do this.' };
  return (
    refuseIf(
      resource.projectId && !worksIn(standing, resource.projectId),
      'outside_project',
      'You do not work in that project.',
    ) ??
    refuseIf(
      !permits(standing, person.userId, action, resource),
      'not_permitted',
      `This takes "${action}", which neither your role (${standing.role}) nor a grant gives you.`,
    )
  );
}

/** The project that an effect lies in, under any spelling, and those that it would descend into. */
function projectsTouched(effect: Effect, projects: readonly Project[]): string[] {
  const place = placeOf(effect);
  if (place === undefined) return [];
  const holder = projectHolding(place, projects);
  const held = (holder && rootsOf(holder).findLast((root) => mayBeWithin(place, root))) ?? '';
  const isTouched = (root: string) =>
    (mayBeWithin(place, root) && root.length >= held.length) ||
    (effect.permissionType === 'FileAccess' && reaches(effect, root));
  return projects.filter((project) => rootsOf(project).some(isTouched)).map(({ id }) => id);
}

function authorizeProjects(agent: AgentFacts, own: Standing, people: Standing[], resource: Resource): Verdict {
  if (!agent.projectId && own.allProjects && people.every(({ allProjects }) => allProjects)) return undefined;
  const { projectId, effect, projects = [] } = resource;
  const touched = [...(projectId ? [projectId] : []), ...(effect ? projectsTouched(effect, projects) : [])];
  const isBarred = (standing: Standing) => touched.some((id) => !worksIn(standing, id));
  return (
    refuseIf(isBarred(own), 'outside_project', 'This agent does not work in that project.') ??
    refuseIf(
      agent.projectId && touched.some((id) => id !== agent.projectId),
      'outside_project',
      'This run is for another project.',
    ) ??
    refuseIf(
      people.some(isBarred),
      'responsible_user',
      'The person who answers for this agent does not work in that project.',
    )
  );
}

function authorizeEffect(
  { scope, lowTrust, privateResources, responsibleUserId }: AgentFacts,
  effect: Effect,
): Verdict {
  const isCertain = !isGuessedPath(effect);
  const outOfScope = isCertain && scopeObjection(scope, effect);
  if (outOfScope) return { reason: 'out_of_scope', detail: outOfScope };
  const untrusted = isCertain && lowTrust && trustObjection(lowTrust.workspace, effect);
  if (untrusted) return { reason: 'low_trust', detail: untrusted };
  return refuseIf(
    privateResources.some(
      ({ ownerId, pattern }) => ownerId !== responsibleUserId && match({ pattern, result: 'Denied' }, effect) !== 'no',
    ),
    'private_resource',
    "This would reach a person's private resource, and that person does not answer for this agent.",
  );
}

function authorizeTask(
  { scope, lowTrust, openTaskIds }: AgentFacts,
  changes: boolean,
  taskId: string | undefined,
): Verdict {
  if (taskId !== undefined) {
    if (!openTaskIds.has(taskId))
      return { reason: 'not_permitted', detail: 'No assignment or grant opens that task to this agent.' };
    if ('taskIds' in scope && !scope.taskIds.has(taskId))
      return { reason: 'out_of_scope', detail: "That task is outside this credential's scope." };
  }
  return (
    refuseIf(changes && scope.kind === 'skill_test', 'out_of_scope', 'A skill test changes no task.') ??
    refuseIf(changes && lowTrust, 'low_trust', 'A low-trust run changes no task.')
  );
}

function authorizeAgent(agent: AgentFacts, action: Action, resource: Resource): Verdict {
  const { standing, people, scope } = agent;
  const { effect, taskId } = resource;
  if (agent.isGateway && action !== 'agent:ask')
    return { reason: 'wrong_actor', detail: 'A gateway token only asks for permission.' };
  if (!isActive(standing)) return inactive("This agent's", standing);
  if (scope.kind === 'unknown')
    return { reason: 'out_of_scope', detail: "This credential's scope is not one that Assent knows." };
  if (!people.every(isActive)) {
    return { reason: 'no_responsible_user', detail: 'No active person answers for this agent, so it may do nothing.' };
  }

  const changes = effect ? !onlyReads(effect) : action === 'agent:propose' || action === 'agent:change-tasks';
  const isViewer = ({ role }: Standing) => !isAtLeast(role, 'member');
  return (
    refuseIf(changes && isViewer(standing), 'not_permitted', 'This agent is a viewer, and may only read.') ??
    refuseIf(
      changes && people.some(isViewer),
      'responsible_user',
      'The person who answers for this agent is a viewer, so it may only read.',
    ) ??
    refuseIf(
      action === 'agent:propose' && isConfined(agent),
      agent.lowTrust ? 'low_trust' : 'out_of_scope',
      'A confined agent may not propose rules.',
    ) ??
    authorizeProjects(agent, standing, [...people], resource) ??
    (effect ? authorizeEffect(agent, effect) : authorizeTask(agent, changes, taskId))
  );
}

/** Whether this kind of actor, from its company, can be considered for the action at all. */
export function checkActor(actor: Actor | ActorFacts, action: Action, companyId: string): Verdict {
  // The empty id stands for a company that was named and not found.
  if (companyId === '' || (actor.kind === 'agent' && companyId !== actor.companyId)) return ELSEWHERE;
  if (action.startsWith('agent:') === (actor.kind === 'agent')) return undefined;
  const detail =
    actor.kind === 'agent' ? 'Only a person may do this, not an agent.' : "This route takes an agent's key.";
  return { reason: 'wrong_actor', detail };
}

/** Stage 3, for every route and every effect. Returns the refusal, or nothing if the actor may go ahead. */
export const authorize = (actor: ActorFacts, action: Action, resource: Resource): Verdict =>
  checkActor(actor, action, resource.companyId) ??
  (actor.kind === 'board' ? authorizePerson(actor, action, resource) : authorizeAgent(actor, action, resource));
