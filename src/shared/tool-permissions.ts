import { z } from 'zod';
import { english, msg } from './messages/index.ts';

/** The actions that effects give rise to. A request's `tool` adds its own. */
export const EFFECT_ACTIONS = [
  'disk:read',
  'disk:write',
  'network:get',
  'network:post',
  'shell:run',
  'database:query',
] as const;

const MOST_ACTIONS = 500;

export const isToolAction = (text: string) => text.length <= 200 && /^[^:\s]+:\S+$/.test(text);

export const ToolPermissionMap = z.record(z.string(), z.enum(['allowed', 'denied'])).superRefine((map, context) => {
  const actions = Object.keys(map);
  if (actions.length > MOST_ACTIONS)
    return context.addIssue(english(msg('error.input.tooManyActions', { limit: MOST_ACTIONS })));
  const seen = new Set<string>();
  for (const action of actions) {
    if (!isToolAction(action))
      context.addIssue(english(msg('error.input.actionForm', { action: action.slice(0, 200) })));
    // Actions match in any letter case, so two spellings could disagree.
    if (seen.has(action.toLowerCase())) context.addIssue(english(msg('error.input.duplicateAction', { action })));
    seen.add(action.toLowerCase());
  }
});
export type ToolPermissionMap = z.infer<typeof ToolPermissionMap>;

export const TemplateId = z.enum(['readonly', 'full', 'restricted']);
export type TemplateId = z.infer<typeof TemplateId>;

export const ToolPermissions = z.object({
  permissions: ToolPermissionMap,
  /** The template that the list came from, which decides the actions that it does not list. */
  template: TemplateId.nullable(),
});
export type ToolPermissions = z.infer<typeof ToolPermissions>;
