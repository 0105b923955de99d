import type { Actor, AgentActor, Member } from '../../shared/access.ts';
import { CredentialScope } from '../../shared/run.ts';
import type { Task } from '../../shared/task.ts';
import type { Machine } from '../effects/machine.ts';
import { parsePattern } from '../effects/patterns.ts';
import type { Store } from '../store/database.ts';
import { findKey } from '../store/keys.ts';
import { listGrants, membershipsOf } from '../store/members.ts';
import { findRun } from '../store/runs.ts';
import { listTasks } from '../store/tasks.ts';
import { findUser } from '../store/users.ts';
import type { ActorFacts, AgentFacts, PersonFacts, ScopeFacts, Membership, TaskReach } from './facts.ts';
import { machineOf, type FactSource } from './machines.ts';
import { privateResourcesFor } from './private-resources.ts';
import { assignmentOf, isOpenTo, isUnder } from './task-tree.ts';

const membershipOf = (store: Store, { id, companyId, role, status, allProjects }: Member): Membership => ({
  role,
  status,
  allProjects,
  grants: listGrants(store, companyId).filter(({ memberId }) => memberId === id),
});

export const personFacts = (store: Store, userId: string) =>
  store.cached(['person', userId], (): PersonFacts => {
    const user = findUser(store, userId);
    const isGood = user !== undefined && !user.isSuspended;
    const memberships = isGood ? membershipsOf(store, userId) : [];
    return {
      kind: 'board',
      userId,
      isInstanceAdmin: isGood && user.isInstanceAdmin,
      memberships: new Map(memberships.map((member) => [member.companyId, membershipOf(store, member)])),
    };
  });

/** Throws for a host or a tool that cannot be read. */
export const parsePatterns = ({ hosts, tools }: Pick<Task, 'hosts' | 'tools'>, machine: Machine) =>
  (
    [
      ['NetworkAccess', hosts],
      ['Function', tools],
      ['DataAccess', tools],
    ] as const
  ).flatMap(([permissionType, prefixes]) =>
    prefixes.map((resourcePrefix) => parsePattern({ permissionType, resourcePrefix }, true, machine)),
  );

const reachOf = (tasks: Task[], machine: Machine): TaskReach => ({
  taskIds: new Set(tasks.map(({ id }) => id)),
  folders: tasks.flatMap(({ folders }) => folders),
  patterns: tasks.flatMap((task) => parsePatterns(task, machine)),
});

function scopeFacts(scope: CredentialScope | undefined, tasks: Task[], open: Task[], machine: Machine): ScopeFacts {
  const under = (rootId: string) => (task: Task) => isUnder(tasks, task.id, rootId);
  switch (scope?.kind) {
    case 'task_bridge':
      return { kind: scope.kind, ...reachOf(open.filter(under(scope.taskId)), machine) };
    case 'watchdog': {
      const own = open.filter((task) => task.id === scope.reviewTaskId || under(scope.watchedTaskId)(task));
      return { kind: scope.kind, ...reachOf(own, machine) };
    }
    default:
      return scope ?? { kind: 'unknown' };
  }
}

/** The task whose assigner is the responsible user of a scope. */
export const taskIdOf = (scope: CredentialScope | undefined) =>
  scope?.kind === 'task_bridge' ? scope.taskId : scope?.kind === 'watchdog' ? scope.reviewTaskId : undefined;

function readAgentFacts(source: FactSource, actor: AgentActor): AgentFacts {
  const { agentId, companyId, keyId, runId } = actor;
  const [store, machine] = [source.store, machineOf(source, agentId)];
  const run = runId ? findRun(store, runId) : undefined;
  const keyScope = keyId ? (JSON.parse(findKey(store, 'id', keyId)?.scope ?? 'null') as unknown) : { kind: 'standard' };
  const scope = CredentialScope.safeParse(runId ? run?.scope : keyScope).data;

  const [membership] = membershipsOf(store, agentId).map((member) => membershipOf(store, member));
  const tasks = listTasks(store, companyId);
  const open = tasks.filter(({ id }) => isOpenTo(tasks, id, agentId, membership));
  const assignment = assignmentOf(tasks, taskIdOf(scope) ?? '');
  // Use the assigner only if this agent is the assignee.
  const responsibleUserId = (assignment?.assigneeId === agentId && assignment.assignedBy) || actor.responsibleUserId;
  const membershipHere = (userId: string) => personFacts(store, userId).memberships.get(companyId);

  return {
    kind: 'agent',
    companyId,
    membership,
    openTaskIds: new Set(open.map(({ id }) => id)),
    scope: scopeFacts(scope, tasks, open, machine),
    projectId: run?.projectId ?? undefined,
    lowTrust: run && run.trustPreset !== 'standard' ? { workspace: run.workspace } : undefined,
    isGateway: actor.token?.use === 'gateway',
    responsibleUserId,
    people: [membershipHere(responsibleUserId), membershipHere(actor.responsibleUserId)],
    privateResources: privateResourcesFor(source, { companyId, agentId, responsibleUserId }),
  };
}

export function agentFacts(source: FactSource, actor: AgentActor): AgentFacts {
  const { agentId, keyId, runId, responsibleUserId, token } = actor;
  const key = ['agent', agentId, keyId, runId, responsibleUserId, token?.use];
  return source.store.cached(key, () => readAgentFacts(source, actor));
}

export const factsOf = (source: FactSource, actor: Actor): ActorFacts =>
  actor.kind === 'agent' ? agentFacts(source, actor) : personFacts(source.store, actor.userId);
