import { API } from '../../../shared/api/index.ts';
import type { FactSource } from '../../access/machines.ts';
import { visibleProjects } from '../../access/visible.ts';
import { addProject, changeProject } from '../../company/projects.ts';
import { PROJECT_REMOVAL_TOPICS, type Removal } from '../../gate/removal.ts';
import { route } from '../route.ts';

export const projectRoutes = (source: FactSource, removal: Removal) => [
  route(API.projects.list, { handle: ({ by }) => ({ projects: visibleProjects(source.store, by) }) }),
  route(API.projects.add, {
    changes: ['projects'],
    handle: ({ companyId, body }) => addProject(source, companyId, body),
  }),
  route(API.projects.change, {
    changes: ['projects'],
    handle: ({ companyId, params, body }) => changeProject(source.store, companyId, params.id, body),
  }),
  route(API.projects.remove, {
    changes: PROJECT_REMOVAL_TOPICS,
    handle: ({ by, params }) => removal.project(by, params.id),
  }),
];
