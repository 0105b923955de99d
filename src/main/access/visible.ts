// A person who is limited to some projects does not see the others, or what belongs to them.
import { isWithin } from '../../shared/paths.ts';
import { projectHolding } from '../chain/situation.ts';
import type { Store } from '../store/database.ts';
import { listGrants } from '../store/members.ts';
import { listProjects } from '../store/projects.ts';
import { listRules } from '../store/rules.ts';
import { listTasks } from '../store/tasks.ts';
import type { Permit } from './permit.ts';
import { withAncestors } from './task-tree.ts';

export const isVisible = (by: Permit, { projectId }: { projectId?: string | null }) =>
  !projectId || by.may('company:read', { projectId });

export const visibleProjects = (store: Store, by: Permit) =>
  listProjects(store, by.companyId).filter(({ id }) => isVisible(by, { projectId: id }));

export const visibleRules = (store: Store, by: Permit) =>
  listRules(store, by.companyId).filter((rule) => isVisible(by, rule));

/** A task is hidden, with its subtasks, if one of its folders is in a hidden project or holds one. */
export function visibleTasks(store: Store, by: Permit) {
  const [tasks, projects] = [listTasks(store, by.companyId), listProjects(store, by.companyId)];
  const hidden = projects.filter(({ id }) => !isVisible(by, { projectId: id }));
  const isHidden = (folder: string) =>
    hidden.some((project) => project === projectHolding(folder, projects) || isWithin(project.root, folder));
  return tasks.filter(({ id }) => !withAncestors(tasks, id).some(({ folders }) => folders.some(isHidden)));
}

export function visibleGrants(store: Store, by: Permit) {
  const taskIds = new Set(visibleTasks(store, by).map(({ id }) => id));
  return listGrants(store, by.companyId).filter(
    (grant) => isVisible(by, grant) && (!grant.taskId || taskIds.has(grant.taskId)),
  );
}
