import { randomUUID } from 'node:crypto';
import type { AgentActor } from '../../shared/access.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { pick } from '../../shared/named.ts';
import type { Task, TaskChanges, TaskInput } from '../../shared/task.ts';
import { parsePatterns } from '../access/gather.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import { assignmentOf, isUnder, withAncestors } from '../access/task-tree.ts';
import { visibleTasks } from '../access/visible.ts';
import { demandMembership, pickAgent, pickTask } from '../company/lookups.ts';
import type { Store } from '../store/database.ts';
import { deleteTask, listTasks, saveTask } from '../store/tasks.ts';
import { confiningFolder } from './scopes.ts';

const DEEPEST = 16;

const termsOf = ({ assigneeId, folders, hosts, tools }: Task) => JSON.stringify([assigneeId, folders, hosts, tools]);

/** A task acts with its assigner's rights, so whoever changes what it reaches becomes its assigner. */
export function changeTask(
  source: FactSource,
  by: Permit,
  before: Task,
  { assigneeId, ...changes }: TaskChanges,
): Task {
  const [{ store }, { actor, companyId }] = [source, by];
  const tasks = listTasks(store, companyId);
  const task = { ...before, ...changes };
  if (assigneeId !== undefined) task.assigneeId = assigneeId && pickAgent(store, companyId, assigneeId).id;
  const machine = machineOf(source, task.assigneeId ?? assignmentOf(tasks, task.parentId ?? '')?.assigneeId);
  if (changes.folders) task.folders = changes.folders.map((folder) => confiningFolder(folder, machine));
  // This throws for a host or a tool that cannot be read.
  parsePatterns(task, machine);
  if (termsOf(task) === termsOf(before)) return saveTask(store, companyId, task);

  if (task.assigneeId) demandMembership(store, by);
  // A subtask widens the scope of the tasks above it, which act with their own assigners' rights.
  if (withAncestors(tasks, task.parentId).some(({ assignedBy }) => assignedBy && assignedBy !== actor.userId))
    by.demand('members:manage');
  return saveTask(store, companyId, { ...task, assignedBy: task.assigneeId && actor.userId });
}

export function addTask(source: FactSource, by: Permit, { parentId: parent, ...changes }: TaskInput): Task {
  const parentId = parent ? pickTask(source.store, by, parent).id : null;
  if (withAncestors(listTasks(source.store, by.companyId), parentId).length >= DEEPEST)
    throw invalid(msg('error.access.tasksTooDeep', { limit: DEEPEST }));
  const blank = { status: 'open', note: '', assigneeId: null, assignedBy: null } as const;
  const task = { ...blank, id: randomUUID(), parentId, name: changes.name, folders: [], hosts: [], tools: [] };
  return changeTask(source, by, task, changes);
}

/** Its subtasks go with it, so the person must be able to see them all. */
export function removeTask(store: Store, by: Permit, task: Task) {
  const countUnder = (tasks: Task[]) => tasks.filter(({ id }) => isUnder(tasks, id, task.id)).length;
  if (countUnder(visibleTasks(store, by)) < countUnder(listTasks(store, by.companyId))) by.demand('projects:manage');
  deleteTask(store, task);
}

export const tasksOpenTo = (store: Store, by: Permit<AgentActor>) =>
  listTasks(store, by.companyId).filter(({ id }) => by.may('agent:read-tasks', { taskId: id }));

export function reportProgress(store: Store, by: Permit<AgentActor>, reference: string, progress: Partial<Task>): Task {
  const task = pick(tasksOpenTo(store, by), reference);
  by.demand('agent:change-tasks', { taskId: task.id });
  return saveTask(store, by.companyId, { ...task, ...progress });
}
