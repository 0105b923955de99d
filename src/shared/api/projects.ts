import { z } from 'zod';
import { EDIT_FIELDS } from '../edit.ts';
import { Project, ProjectChange, ProjectInput } from '../project.ts';
import { contracts } from './contract.ts';

export const projects = contracts('projects', {
  list: {
    method: 'GET',
    path: '/api/projects',
    action: 'company:read',
    reply: z.object({ projects: z.array(Project) }),
  },
  add: {
    method: 'POST',
    path: '/api/projects',
    action: 'projects:manage',
    body: ProjectInput,
    reply: Project,
  },
  change: {
    method: 'PATCH',
    path: '/api/projects/:id',
    action: 'projects:manage',
    body: ProjectChange.extend(EDIT_FIELDS),
    reply: Project,
  },
  remove: {
    method: 'DELETE',
    path: '/api/projects/:id',
    action: 'projects:manage',
  },
});
