// A person who is limited to some projects does not see the others, or what belongs to them.
import type { Store } from '../store/database.ts';
import { listProjects } from '../store/projects.ts';
import { listRules } from '../store/rules.ts';
import type { Permit } from './permit.ts';

export const isVisible = (by: Permit, { projectId }: { projectId?: string | null }) =>
  !projectId || by.may('company:read', { projectId });

export const visibleProjects = (store: Store, by: Permit) =>
  listProjects(store, by.companyId).filter(({ id }) => isVisible(by, { projectId: id }));

export const visibleRules = (store: Store, by: Permit) =>
  listRules(store, by.companyId).filter((rule) => isVisible(by, rule));
