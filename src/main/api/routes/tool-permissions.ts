import { API } from '../../../shared/api/index.ts';
import { pick } from '../../../shared/named.ts';
import { TemplateId } from '../../../shared/tool-permissions.ts';
import { visibleProjects } from '../../access/visible.ts';
import { TOOL_TEMPLATES } from '../../chain/tool-permissions.ts';
import { changeToolList, toolListOf, type ToolListChange } from '../../company/tool-permissions.ts';
import { getAgent } from '../../store/agents.ts';
import type { Store } from '../../store/database.ts';
import { getProject } from '../../store/projects.ts';
import { route } from '../route.ts';

const changes = ['tool-permissions'] as const;

export function toolPermissionRoutes(store: Store) {
  function changeAgentList({ companyId, body }: { companyId: string; body: ToolListChange & { beingId: string } }) {
    const { id } = getAgent(store, companyId, body.beingId);
    return { beingId: id, ...changeToolList(store, companyId, id, body) };
  }
  return [
    route(API.toolPermissions.ofAgent, {
      handle({ companyId, query }) {
        const { id } = getAgent(store, companyId, query.beingId);
        return { beingId: id, ...toolListOf(store, companyId, id) };
      },
    }),
    route(API.toolPermissions.setForAgent, { changes, handle: changeAgentList }),
    route(API.toolPermissions.applyTemplate, { changes, handle: changeAgentList }),
    route(API.toolPermissions.templates, {
      handle: () => ({ templates: TemplateId.options.map((id) => ({ id, permissions: TOOL_TEMPLATES[id] })) }),
    }),
    route(API.toolPermissions.ofProject, {
      handle({ by, companyId, params }) {
        const { id } = pick(visibleProjects(store, by), params.id);
        return { projectId: id, ...toolListOf(store, companyId, id) };
      },
    }),
    route(API.toolPermissions.setForProject, {
      changes,
      handle({ companyId, params, body }) {
        const { id } = getProject(store, companyId, params.id);
        return { projectId: id, ...changeToolList(store, companyId, id, body) };
      },
    }),
  ];
}
