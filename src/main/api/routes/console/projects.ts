import { z } from 'zod';
import { Project, ProjectInput } from '../../../../shared/project.ts';
import { addProject } from '../../../gate/projects.ts';
import { listProjects } from '../../../store/projects.ts';
import { route } from '../../route.ts';

export const PROJECT_ROUTES = [
  route({
    method: 'GET',
    path: '/api/projects',
    action: 'company:read',
    summary: 'List the projects',
    reply: z.object({ projects: z.array(Project) }),
    handle: ({ gate, companyId }) => ({ projects: listProjects(gate.store, companyId) }),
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
];
