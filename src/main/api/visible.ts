// To a person who is held to some projects, the others and what belongs to them are absent.
import { listProjects } from '../store/projects.ts';
import { listRules } from '../store/rules.ts';
import { may, type Attempting } from './permit.ts';

export const isVisible = (call: Attempting, { projectId }: { projectId?: string | null }) =>
  !projectId || may(call, 'company:read', { projectId });

export const visibleProjects = (call: Attempting) =>
  listProjects(call.gate.store, call.companyId).filter(({ id }) => isVisible(call, { projectId: id }));

export const visibleRules = (call: Attempting) =>
  listRules(call.gate.store, call.companyId).filter((rule) => isVisible(call, rule));
