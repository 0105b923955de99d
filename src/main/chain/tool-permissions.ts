import type { Opinion } from '../../shared/decision.ts';
import { isImplied, placeOf, type Effect } from '../../shared/effect.ts';
import { isWithin, mayBeWithin } from '../../shared/paths.ts';
import {
  EFFECT_ACTIONS,
  type TemplateId,
  type ToolPermissionMap,
  type ToolPermissions,
} from '../../shared/tool-permissions.ts';
import { projectHolding, rootsOf, type Situation } from './situation.ts';
import { aliasesOf } from './tool-names.ts';

// `shell:run` is left unlisted in two of these, so that a command is judged by what it does.
export const TOOL_TEMPLATES: Record<TemplateId, ToolPermissionMap> = {
  readonly: {
    'disk:read': 'allowed',
    'disk:write': 'denied',
    'network:get': 'allowed',
    'network:post': 'denied',
    'database:query': 'allowed',
  },
  full: Object.fromEntries(EFFECT_ACTIONS.map((action) => [action, 'allowed'])),
  restricted: {
    'disk:read': 'allowed',
    'disk:write': 'allowed',
    'network:get': 'denied',
    'network:post': 'denied',
    'database:query': 'denied',
  },
};

const READING_ACTION = /:(read|get|query|list|search)$/i;
const asAction = (tool: string) => (tool.includes(':') ? tool : `${tool}:call`);

function actionsOf(effect: Effect): string[] {
  switch (effect.permissionType) {
    case 'CommandLine':
      return [
        'shell:run',
        ...(effect.sends ? ['network:post'] : []),
        ...(effect.downloads ? ['network:get'] : []),
        ...(effect.writes ? ['disk:write'] : []),
      ];
    case 'FileAccess':
      return [`disk:${effect.access}`];
    case 'NetworkAccess':
      return [effect.access === 'read' ? 'network:get' : 'network:post'];
    case 'DataAccess':
      return effect.access === 'write' ? ['database:query', 'database:write'] : ['database:query'];
    case 'Function':
      return [asAction(effect.resource)];
  }
}

const BUILT_IN_TOOLS = ['mcp', ...EFFECT_ACTIONS.map((action) => action.split(':')[0])];

/** An entry may name an MCP server without `mcp:`, or a tool as a client does. */
function spellingsOf(key: string, allows: boolean): string[] {
  const [tool = '', action = ''] = key.toLowerCase().split(/:(.*)/s);
  if (BUILT_IN_TOOLS.includes(tool)) return [`${tool}:${action}`];
  const aliases = aliasesOf(tool, allows).map((name) => {
    if (name.endsWith(':')) return name + action;
    return name.includes(':') && ['call', '*'].includes(action) ? name : `${name}:${action}`;
  });
  return [key, `mcp:${key}`, ...aliases].map((each) => each.toLowerCase());
}

/** The most specific entry: the action itself, else `tool:*` for each of its leading parts. A deny wins a tie. */
function listed({ permissions }: ToolPermissions, action: string) {
  const parts = action.toLowerCase().split(':');
  const names = [parts.join(':'), ...parts.map((_, index) => `${parts.slice(0, parts.length - index).join(':')}:*`)];
  const entries = new Map<string, ToolPermissionMap[string]>();
  for (const [key, value] of Object.entries(permissions)) {
    for (const name of spellingsOf(key, value === 'allowed'))
      if (entries.get(name) !== 'denied') entries.set(name, value);
  }
  return names.map((name) => entries.get(name)).find(Boolean);
}

/** Whether a template allows an action that it does not list. A tool's claim to be read-only is ignored. */
function fitsTemplate(template: TemplateId | null, effect: Effect): boolean {
  if (template === null || template === 'full') return true;
  if (effect.permissionType === 'CommandLine') {
    const natures = template === 'readonly' ? ['free', 'reads'] : ['free', 'reads', 'edits'];
    return natures.includes(effect.nature) && !effect.opaque && !effect.onceOnly && effect.sensitive !== 'runs_program';
  }
  if (effect.permissionType === 'FileAccess') return template === 'restricted' || effect.access === 'read';
  return template === 'readonly' && effect.permissionType !== 'Function' && effect.access !== 'write';
}

function deniedAction(list: ToolPermissions, effect: Effect, { tool, project }: Situation): string | undefined {
  if (isImplied(effect)) return actionsOf(effect).find((each) => listed(list, each) === 'denied');
  const fits = fitsTemplate(list.template, effect);
  const isLimited = list.template === 'readonly' || list.template === 'restricted';
  const [action] = actionsOf(effect);
  const isOutside =
    effect.permissionType === 'FileAccess' &&
    (effect.opaque || !project || !rootsOf(project).some((root) => isWithin(effect.resource, root)));
  if (list.template === 'restricted' && isOutside) return action;

  const own = actionsOf(effect).find((each) => (listed(list, each) ?? (fits ? 'allowed' : 'denied')) === 'denied');
  if (own || !tool) return own;
  // A tool name without an action is judged only by its effects.
  const isUnlistedWrite = isLimited && tool.includes(':') && !READING_ACTION.test(tool);
  return (listed(list, asAction(tool)) ?? (isUnlistedWrite ? 'denied' : 'allowed')) === 'denied'
    ? asAction(tool)
    : undefined;
}

/** The agent's list and the project's are independent, and either can deny. An allow is no opinion. */
export function toolPermissionOpinion(effect: Effect, situation: Situation): Opinion | undefined {
  const { agent, project, projects, toolPermissions } = situation;
  if (toolPermissions.size === 0) return undefined;
  const place = placeOf(effect);
  const holdsCall = (folder: string) => [place, situation.cwd].some((each) => each && mayBeWithin(each, folder));
  const unconfirmed = projects.filter(({ unconfirmedWorktrees }) => unconfirmedWorktrees?.some(holdsCall));
  for (const owner of [agent, project, projectHolding(place, projects), ...unconfirmed]) {
    const list = owner && toolPermissions.get(owner.id);
    const action = list && deniedAction(list, effect, situation);
    if (action)
      return { source: 'tool_permission', result: 'Denied', id: action, label: owner === agent ? 'agent' : 'project' };
  }
  return undefined;
}
