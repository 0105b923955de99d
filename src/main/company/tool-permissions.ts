import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { ToolPermissions } from '../../shared/tool-permissions.ts';
import { TOOL_TEMPLATES } from '../chain/tool-permissions.ts';
import type { Store } from '../store/database.ts';
import { readToolPermissions, writeToolPermissions } from '../store/tool-permissions.ts';

/** `ownerId` is an agent or a project. */
export const toolListOf = (store: Store, companyId: string, ownerId: string): ToolPermissions =>
  readToolPermissions(store, companyId).get(ownerId) ?? { permissions: {}, template: null };

/** The template stays unless the change names one, since it is what denies the unlisted actions. */
export function changeToolList(store: Store, companyId: string, ownerId: string, change: Partial<ToolPermissions>) {
  const permissions = change.permissions ?? (change.template && TOOL_TEMPLATES[change.template]);
  if (!permissions) throw invalid(msg('error.rules.noToolList'));
  const { template = toolListOf(store, companyId, ownerId).template } = change;
  writeToolPermissions(store, companyId, ownerId, { permissions, template });
  return { permissions, template };
}
