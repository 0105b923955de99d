import { z } from 'zod';

/** The actions that effects give rise to. A request's `tool` adds its own. */
export const EFFECT_ACTIONS = [
  'disk:read',
  'disk:write',
  'network:get',
  'network:post',
  'shell:run',
  'database:query',
] as const;

export const ToolPermissionMap = z.record(
  z
    .string()
    .max(200)
    .regex(/^[^:\s]+:\S+$/, 'must have the form tool:action'),
  z.enum(['allowed', 'denied']),
);
export type ToolPermissionMap = z.infer<typeof ToolPermissionMap>;

export const TemplateId = z.enum(['readonly', 'full', 'restricted']);
export type TemplateId = z.infer<typeof TemplateId>;

export const ToolPermissions = z.object({
  permissions: ToolPermissionMap,
  /** The template that the list came from, which decides the actions that it does not list. */
  template: TemplateId.nullable(),
});
export type ToolPermissions = z.infer<typeof ToolPermissions>;
