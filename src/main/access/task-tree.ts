import type { Task } from '../../shared/task.ts';
import type { Membership } from './facts.ts';

/** A task and its ancestors, nearest first. Empty for an unknown id. */
export function withAncestors(tasks: readonly Task[], id: string | null): Task[] {
  const task = tasks.find((each) => each.id === id);
  return task ? [task, ...withAncestors(tasks, task.parentId)] : [];
}

/** A task with no assignee inherits its parent's. */
export const assignmentOf = (tasks: readonly Task[], id: string) =>
  withAncestors(tasks, id).find(({ assignedBy }) => assignedBy);

/** Only an assignment or a grant gives access to a task. */
export function isOpenTo(
  tasks: readonly Task[],
  id: string,
  agentId: string,
  membership: Membership | undefined,
): boolean {
  const isGranted = (task: Task) =>
    membership?.grants.some(({ permission, taskId }) => permission === 'tasks:work' && taskId === task.id);
  return assignmentOf(tasks, id)?.assigneeId === agentId || withAncestors(tasks, id).some(isGranted);
}

export const isUnder = (tasks: readonly Task[], id: string, rootId: string) =>
  withAncestors(tasks, id).some((task) => task.id === rootId);
