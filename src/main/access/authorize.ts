import type { Action, Actor, Refusal, RefusalReason } from '../../shared/access.ts';
import { placeOf, type Effect } from '../../shared/effect.ts';
import { msg, type Message, isMessageId } from '../../shared/messages/index.ts';
import { mayBeWithin } from '../../shared/paths.ts';
import type { Project } from '../../shared/project.ts';
import { match, reaches } from '../chain/matching.ts';
import { rootHolding, rootsOf } from '../chain/situation.ts';
import { isConfined, isHostAlias, onlyReads, scopeObjection, trustObjection } from './confinement.ts';
import type { ActorFacts, AgentFacts, PersonFacts, Resource, Membership } from './facts.ts';
import { isActive, isAtLeast, permits, worksIn } from './roles.ts';

type Verdict = Refusal | undefined;

const refuseIf = (holds: unknown, reason: RefusalReason, detail: Message): Verdict =>
  holds ? { reason, detail } : undefined;

const ELSEWHERE: Refusal = { reason: 'other_company', detail: msg('refusal.otherCompany') };

const statusOf = (status = 'gone') =>
  isMessageId(`refusal.status.${status}`) ? { id: `refusal.status.${status}` } : status;

const inactive = (whose: Message, membership: Membership | undefined): Refusal => ({
  reason: 'inactive_membership',
  detail:
    membership?.status === 'active'
      ? msg('refusal.unknownRole', { whose, role: membership.role })
      : msg('refusal.inactive', { whose, status: statusOf(membership?.status) }),
});

function authorizePerson(person: PersonFacts, action: Action, resource: Resource): Verdict {
  if (action === 'self:read' || action === 'own-keys:manage' || person.isInstanceAdmin) return undefined;
  const membership = person.memberships.get(resource.companyId);
  if (!membership || membership.status === 'archived') return ELSEWHERE;
  if (!isActive(membership)) return inactive(msg('refusal.yours'), membership);
  if (action === 'instance:manage') return { reason: 'not_permitted', detail: msg('refusal.adminOnly') };
  return (
    refuseIf(
      resource.projectId && !worksIn(membership, resource.projectId),
      'outside_project',
      msg('refusal.notYourProject'),
    ) ??
    refuseIf(
      !permits(membership, person.userId, action, resource),
      'not_permitted',
      msg('refusal.lacksPermission', { action, role: membership.role }),
    )
  );
}

/** The projects that hold an effect's path under any spelling, and those inside a folder that it recurses into. */
function projectsTouched(effect: Effect, projects: readonly Project[]): string[] {
  const place = placeOf(effect);
  if (place === undefined) return [];
  const held = rootHolding(place, projects) ?? '';
  const isTouched = (root: string) =>
    (mayBeWithin(place, root) && root.length >= held.length) ||
    (effect.permissionType === 'FileAccess' && reaches(effect, root));
  return projects.filter((project) => rootsOf(project).some(isTouched)).map(({ id }) => id);
}

function authorizeProjects(
  agent: AgentFacts,
  own: Membership,
  people: readonly Membership[],
  resource: Resource,
): Verdict {
  if (!agent.projectId && own.allProjects && people.every(({ allProjects }) => allProjects)) return undefined;
  const { projectId, effect, projects = [] } = resource;
  const touched = [...(projectId ? [projectId] : []), ...(effect ? projectsTouched(effect, projects) : [])];
  const isBarred = (membership: Membership) => touched.some((id) => !worksIn(membership, id));
  return (
    refuseIf(isBarred(own), 'outside_project', msg('refusal.notAgentsProject')) ??
    refuseIf(
      agent.projectId && touched.some((id) => id !== agent.projectId),
      'outside_project',
      msg('refusal.notRunsProject'),
    ) ??
    refuseIf(people.some(isBarred), 'responsible_user', msg('refusal.notPersonsProject'))
  );
}

function authorizeEffect(
  { scope, lowTrust, privateResources, responsibleUserId }: AgentFacts,
  effect: Effect,
): Verdict {
  const isCertain = !isHostAlias(effect);
  const outOfScope = isCertain && scopeObjection(scope, effect);
  if (outOfScope) return { reason: 'out_of_scope', detail: outOfScope };
  const untrusted = isCertain && lowTrust && trustObjection(lowTrust.workspace, effect);
  if (untrusted) return { reason: 'low_trust', detail: untrusted };
  return refuseIf(
    privateResources.some(
      ({ ownerId, pattern }) => ownerId !== responsibleUserId && match({ pattern, result: 'Denied' }, effect) !== 'no',
    ),
    'private_resource',
    msg('refusal.privateResource'),
  );
}

function authorizeTask(
  { scope, lowTrust, openTaskIds }: AgentFacts,
  changes: boolean,
  taskId: string | undefined,
): Verdict {
  if (taskId !== undefined) {
    if (!openTaskIds.has(taskId)) return { reason: 'not_permitted', detail: msg('refusal.taskNotOpen') };
    if ('taskIds' in scope && !scope.taskIds.has(taskId))
      return { reason: 'out_of_scope', detail: msg('refusal.taskOutOfScope') };
  }
  return (
    refuseIf(changes && scope.kind === 'skill_test', 'out_of_scope', msg('refusal.skillTestTask')) ??
    refuseIf(changes && lowTrust, 'low_trust', msg('refusal.lowTrustTask'))
  );
}

function authorizeAgent(agent: AgentFacts, action: Action, resource: Resource): Verdict {
  const { membership, people, scope } = agent;
  const { effect, taskId } = resource;
  if (agent.isGateway && action !== 'agent:ask') return { reason: 'wrong_actor', detail: msg('refusal.gatewayToken') };
  if (!isActive(membership)) return inactive(msg('refusal.agents'), membership);
  if (scope.kind === 'unknown') return { reason: 'out_of_scope', detail: msg('refusal.unknownScope') };
  if (!people.every(isActive)) {
    return { reason: 'no_responsible_user', detail: msg('refusal.noResponsiblePerson') };
  }

  const changes = effect ? !onlyReads(effect) : action === 'agent:propose' || action === 'agent:change-tasks';
  const isViewer = ({ role }: Membership) => !isAtLeast(role, 'member');
  return (
    refuseIf(changes && isViewer(membership), 'not_permitted', msg('refusal.viewerAgent')) ??
    refuseIf(changes && people.some(isViewer), 'responsible_user', msg('refusal.viewerPerson')) ??
    refuseIf(
      action === 'agent:propose' && isConfined(agent),
      agent.lowTrust ? 'low_trust' : 'out_of_scope',
      msg('refusal.confinedProposal'),
    ) ??
    authorizeProjects(agent, membership, people, resource) ??
    (effect ? authorizeEffect(agent, effect) : authorizeTask(agent, changes, taskId))
  );
}

/** Checks that this kind of actor may use the action, and that it belongs to the company. */
export function checkActor(actor: Actor | ActorFacts, action: Action, companyId: string): Verdict {
  // The empty id stands for a company that was named and not found.
  if (companyId === '' || (actor.kind === 'agent' && companyId !== actor.companyId)) return ELSEWHERE;
  if (action.startsWith('agent:') === (actor.kind === 'agent')) return undefined;
  const detail = actor.kind === 'agent' ? msg('refusal.peopleOnly') : msg('refusal.agentsOnly');
  return { reason: 'wrong_actor', detail };
}

/** Stage 3, for every route and every effect. Returns the refusal, or undefined if the actor may go ahead. */
export const authorize = (actor: ActorFacts, action: Action, resource: Resource): Verdict =>
  checkActor(actor, action, resource.companyId) ??
  (actor.kind === 'board' ? authorizePerson(actor, action, resource) : authorizeAgent(actor, action, resource));
