import type { z } from 'zod';
import { API } from '../../../shared/api/index.ts';
import type { ListChange } from '../../../shared/api/tool-permissions.ts';
import { invalid } from '../../../shared/errors.ts';
import { TemplateId, type ToolPermissions } from '../../../shared/tool-permissions.ts';
import { TOOL_TEMPLATES } from '../../chain/tool-permissions.ts';
import { getAgent } from '../../store/agents.ts';
import type { Store } from '../../store/database.ts';
import { getProject } from '../../store/projects.ts';
import { readToolPermissions, writeToolPermissions } from '../../store/tool-permissions.ts';
import { pick } from '../permit.ts';
import { route } from '../route.ts';
import { visibleProjects } from '../visible.ts';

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
  route(API.toolPermissions.ofAgent, {
    handle({ gate, companyId, query }) {
      const { id } = getAgent(gate.store, companyId, query.beingId);
      return { beingId: id, ...listOf(gate.store, companyId, id) };
    },
  }),
  route(API.toolPermissions.setForAgent, {
    changes: ['tool-permissions'],
    handle: ({ gate, companyId, body }) => changeAgentList(gate.store, companyId, body),
  }),
  route(API.toolPermissions.templates, {
    handle: () => ({ templates: TemplateId.options.map((id) => ({ id, permissions: TOOL_TEMPLATES[id] })) }),
  }),
  route(API.toolPermissions.applyTemplate, {
    changes: ['tool-permissions'],
    handle: ({ gate, companyId, body }) => changeAgentList(gate.store, companyId, body),
  }),
  route(API.toolPermissions.ofProject, {
    handle(call) {
      const { id } = pick(visibleProjects(call), call.params.id);
      return { projectId: id, ...listOf(call.gate.store, call.companyId, id) };
    },
  }),
  route(API.toolPermissions.setForProject, {
    changes: ['tool-permissions'],
    handle({ gate, companyId, params, body }) {
      const { id } = getProject(gate.store, companyId, params.id);
      return { projectId: id, ...changeList(gate.store, companyId, id, body) };
    },
  }),
];
