import { API } from '../../../shared/api/index.ts';
import { addProject, removeProject } from '../../gate/projects.ts';
import { getProject, listProjects, updateProject } from '../../store/projects.ts';
import { pick } from '../permit.ts';
import { route } from '../route.ts';
import { visibleProjects } from '../visible.ts';

export const PROJECT_ROUTES = [
  route(API.projects.list, {
    handle: (call) => ({ projects: visibleProjects(call) }),
  }),
  route(API.projects.add, {
    changes: ['projects'],
    handle: ({ gate, companyId, body }) => addProject(gate, companyId, body),
  }),
  route(API.projects.change, {
    changes: ['projects'],
    handle({ gate, companyId, params, body }) {
      const project = { ...getProject(gate.store, companyId, params.id), ...body };
      updateProject(gate.store, project);
      return project;
    },
  }),
  route(API.projects.remove, {
    changes: ['projects', 'rules', 'remembered', 'tool-permissions'],
    handle: ({ gate, companyId, params }) =>
      removeProject(gate, companyId, pick(listProjects(gate.store, companyId), params.id).id),
  }),
];
