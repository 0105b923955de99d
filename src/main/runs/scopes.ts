import type { Agent, AgentKeyInput, NewKey } from '../../shared/agent.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { canBeProject } from '../../shared/project.ts';
import type { CredentialScope } from '../../shared/run.ts';
import { agentFacts, taskIdOf } from '../access/gather.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import { assignmentOf } from '../access/task-tree.ts';
import { demandMembership, pickAgent, pickTask } from '../company/lookups.ts';
import { realPath, type Machine } from '../effects/machine.ts';
import { folderPath } from '../effects/patterns.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { daysFrom, issueKey } from '../identity/keys.ts';
import { listTasks, saveTask } from '../store/tasks.ts';

/** Resolves links now, so that an agent cannot widen the folder later by re-pointing one. */
export function confiningFolder(text: string, { home, disk }: Machine): string {
  const folder = realPath(folderPath(text, home), disk);
  if (canBeProject(folder, home)) return folder;
  throw invalid(msg('error.access.folderTooWide', { folder }));
}

function resolved(source: FactSource, by: Permit, agent: Agent, scope: CredentialScope): CredentialScope {
  const [{ store }, { actor, companyId }] = [source, by];

  /** The id of a task that the agent may work on. With `mayAssign`, an unassigned task is assigned to it. */
  function openTaskId(reference: string, mayAssign: boolean): string {
    const task = pickTask(store, by, reference);
    if (agentFacts(source, storedAgentActor(agent)).openTaskIds.has(task.id)) return task.id;
    if (!mayAssign || assignmentOf(listTasks(store, companyId), task.id)?.assigneeId) {
      throw invalid(msg('error.access.taskNotOpen', { task: task.name, agent: agent.name }));
    }
    by.demand('tasks:manage');
    return saveTask(store, companyId, { ...task, assigneeId: agent.id, assignedBy: actor.userId }).id;
  }

  switch (scope.kind) {
    case 'standard':
      return scope;
    case 'skill_test':
      return { ...scope, folder: confiningFolder(scope.folder, machineOf(source, agent.id)) };
    case 'task_bridge':
      return { ...scope, taskId: openTaskId(scope.taskId, true) };
    case 'watchdog':
      return {
        ...scope,
        watchedTaskId: openTaskId(scope.watchedTaskId, false),
        reviewTaskId: openTaskId(scope.reviewTaskId, true),
      };
  }
}

/** The scope of a new key or run, as it is stored. Call it in a transaction. */
export function checkedScope(source: FactSource, by: Permit, agent: Agent, input: CredentialScope): CredentialScope {
  demandMembership(source.store, by);
  const scope = resolved(source, by, agent, input);
  const assignment = assignmentOf(listTasks(source.store, by.companyId), taskIdOf(scope) ?? '');
  // The credential would act for the assigner, who may have more rights than the caller.
  if (assignment?.assigneeId === agent.id && assignment.assignedBy !== by.actor.userId) by.demand('members:manage');
  return scope;
}

export function issueAgentKey(source: FactSource, by: Permit, input: AgentKeyInput, now: number): NewKey {
  const agent = pickAgent(source.store, by.companyId, input.beingId);
  if (input.forCompany) by.demand('company:manage');
  const scope = checkedScope(source, by, agent, input.scope);
  const responsibleUserId = input.forCompany ? null : by.actor.userId;
  const owner = { agentId: agent.id, scope, responsibleUserId, madeWith: by.actor.keyId };
  return issueKey(source.store, owner, input.name, input.days ? daysFrom(now, input.days) : null);
}
