import { z } from 'zod';
import { Id } from '../permission.ts';
import { TemplateId, ToolPermissionMap, ToolPermissions } from '../tool-permissions.ts';
import { contracts } from './contract.ts';

const AgentList = ToolPermissions.extend({ beingId: Id });
export const ListChange = z.strictObject({
  permissions: ToolPermissionMap.optional(),
  template: TemplateId.nullish(),
  keepDenies: z
    .boolean()
    .optional()
    .describe('Without `permissions`: changes the template, and keeps the denies that are not its own.'),
});
const ProjectList = ToolPermissions.extend({ projectId: Id });

export const toolPermissions = contracts('toolPermissions', {
  ofAgent: {
    method: 'GET',
    path: '/api/beings/tool-permissions',
    action: 'company:read',
    query: z.object({ beingId: Id }),
    reply: AgentList,
  },
  setForAgent: {
    method: 'PUT',
    path: '/api/beings/tool-permissions',
    action: 'agents:manage',
    body: ListChange.extend({ beingId: Id }),
    reply: AgentList,
  },
  templates: {
    method: 'GET',
    path: '/api/beings/tool-permissions/templates',
    action: 'company:read',
    reply: z.object({ templates: z.array(z.object({ id: TemplateId, permissions: ToolPermissionMap })) }),
  },
  applyTemplate: {
    method: 'POST',
    path: '/api/beings/tool-permissions/apply-template',
    action: 'agents:manage',
    body: z.strictObject({ beingId: Id, template: TemplateId }),
    reply: AgentList,
  },
  ofProject: {
    method: 'GET',
    path: '/api/projects/:id/tool-permissions',
    action: 'company:read',
    reply: ProjectList,
  },
  setForProject: {
    method: 'PUT',
    path: '/api/projects/:id/tool-permissions',
    action: 'projects:manage',
    body: ListChange.extend({ beingId: Id.nullish().describe("Not used: a project's list binds every agent.") }),
    reply: ProjectList,
  },
});
