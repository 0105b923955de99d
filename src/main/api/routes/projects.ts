import { z } from 'zod';
import { Project, ProjectChange, ProjectInput } from '../../../shared/project.ts';
import { addProject, removeProject } from '../../gate/projects.ts';
import { getProject, listProjects, updateProject } from '../../store/projects.ts';
import { pick } from '../permit.ts';
import { route } from '../route.ts';
import { visibleProjects } from '../visible.ts';

export const PROJECT_ROUTES = [
  route({
    method: 'GET',
    path: '/api/projects',
    action: 'company:read',
    summary: 'List the projects',
    reply: z.object({ projects: z.array(Project) }),
    handle: (call) => ({ projects: visibleProjects(call) }),
  }),
  route({
    method: 'POST',
    path: '/api/projects',
    action: 'projects:manage',
    summary: 'Add a project',
    body: ProjectInput,
    reply: Project,
    changes: ['projects'],
    handle: ({ gate, companyId, body }) => addProject(gate, companyId, body),
  }),
  route({
    method: 'PATCH',
    path: '/api/projects/:id',
    action: 'projects:manage',
    summary: 'Change a project',
    body: ProjectChange,
    reply: Project,
    changes: ['projects'],
    handle({ gate, companyId, params, body }) {
      const project = { ...getProject(gate.store, companyId, params.id), ...body };
      updateProject(gate.store, project);
      return project;
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/projects/:id',
    action: 'projects:manage',
    summary: 'Remove a project, with its rules; its folder is not touched',
    changes: ['projects', 'rules', 'remembered', 'tool-permissions'],
    handle: ({ gate, companyId, params }) =>
      removeProject(gate, companyId, pick(listProjects(gate.store, companyId), params.id).id),
  }),
];
