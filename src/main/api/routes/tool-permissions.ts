import { z } from 'zod';
import { invalid } from '../../../shared/errors.ts';
import { Id } from '../../../shared/permission.ts';
import { TemplateId, ToolPermissionMap, ToolPermissions } from '../../../shared/tool-permissions.ts';
import { TOOL_TEMPLATES } from '../../chain/tool-permissions.ts';
import { getAgent } from '../../store/agents.ts';
import type { Store } from '../../store/database.ts';
import { getProject } from '../../store/projects.ts';
import { readToolPermissions, writeToolPermissions } from '../../store/tool-permissions.ts';
import { pick } from '../permit.ts';
import { route } from '../route.ts';
import { visibleProjects } from '../visible.ts';

const ListChange = z.strictObject({ permissions: ToolPermissionMap.optional(), template: TemplateId.nullish() });
const AgentList = ToolPermissions.extend({ beingId: Id });
const ProjectList = ToolPermissions.extend({ projectId: Id });

const listOf = (store: Store, companyId: string, ownerId: string): ToolPermissions =>
  readToolPermissions(store, companyId).get(ownerId) ?? { permissions: {}, template: null };

/** The template stays unless the change names one: it is what denies the unlisted actions. */
function changeList(store: Store, companyId: string, ownerId: string, change: z.infer<typeof ListChange>) {
  const permissions = change.permissions ?? (change.template && TOOL_TEMPLATES[change.template]);
  if (!permissions) throw invalid('Send "permissions", or a "template" to apply.');
  const { template = listOf(store, companyId, ownerId).template } = change;
  writeToolPermissions(store, companyId, ownerId, { permissions, template });
  return { permissions, template };
}

function changeAgentList(store: Store, companyId: string, change: z.infer<typeof ListChange> & { beingId: string }) {
  const { id } = getAgent(store, companyId, change.beingId);
  return { beingId: id, ...changeList(store, companyId, id, change) };
}

export const TOOL_PERMISSION_ROUTES = [
  route({
    method: 'GET',
    path: '/api/beings/tool-permissions',
    action: 'company:read',
    summary: "Show an agent's tool permissions",
    query: z.object({ beingId: Id }),
    reply: AgentList,
    handle({ gate, companyId, query }) {
      const { id } = getAgent(gate.store, companyId, query.beingId);
      return { beingId: id, ...listOf(gate.store, companyId, id) };
    },
  }),
  route({
    method: 'PUT',
    path: '/api/beings/tool-permissions',
    action: 'agents:manage',
    summary: "Replace an agent's tool permissions",
    body: ListChange.extend({ beingId: Id }),
    reply: AgentList,
    changes: ['tool-permissions'],
    handle: ({ gate, companyId, body }) => changeAgentList(gate.store, companyId, body),
  }),
  route({
    method: 'GET',
    path: '/api/beings/tool-permissions/templates',
    action: 'company:read',
    summary: 'List the templates of tool permissions',
    reply: z.object({ templates: z.array(z.object({ id: TemplateId, permissions: ToolPermissionMap })) }),
    handle: () => ({ templates: TemplateId.options.map((id) => ({ id, permissions: TOOL_TEMPLATES[id] })) }),
  }),
  route({
    method: 'POST',
    path: '/api/beings/tool-permissions/apply-template',
    action: 'agents:manage',
    summary: "Replace an agent's tool permissions with a template",
    body: z.strictObject({ beingId: Id, template: TemplateId }),
    reply: AgentList,
    changes: ['tool-permissions'],
    handle: ({ gate, companyId, body }) => changeAgentList(gate.store, companyId, body),
  }),
  route({
    method: 'GET',
    path: '/api/projects/:id/tool-permissions',
    action: 'company:read',
    summary: "Show a project's tool permissions",
    reply: ProjectList,
    handle(call) {
      const { id } = pick(visibleProjects(call), call.params.id);
      return { projectId: id, ...listOf(call.gate.store, call.companyId, id) };
    },
  }),
  route({
    method: 'PUT',
    path: '/api/projects/:id/tool-permissions',
    action: 'projects:manage',
    summary: "Replace a project's tool permissions",
    body: ListChange.extend({ beingId: Id.nullish().describe("Not used: a project's list binds every agent.") }),
    reply: ProjectList,
    changes: ['tool-permissions'],
    handle({ gate, companyId, params, body }) {
      const { id } = getProject(gate.store, companyId, params.id);
      return { projectId: id, ...changeList(gate.store, companyId, id, body) };
    },
  }),
];
