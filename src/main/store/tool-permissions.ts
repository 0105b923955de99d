import type { TemplateId, ToolPermissionMap, ToolPermissions } from '../../shared/tool-permissions.ts';
import type { Store } from './database.ts';

/** Every list of a company, by the id of its agent or project. */
export function readToolPermissions(store: Store, companyId: string): Map<string, ToolPermissions> {
  const rows = store.all<{ ownerId: string; template: TemplateId | null; permissions: string }>(
    'SELECT owner_id AS ownerId, template, permissions FROM tool_permissions WHERE company_id = ?',
    companyId,
  );
  return new Map(
    rows.map(({ ownerId, template, permissions }) => [
      ownerId,
      { template, permissions: JSON.parse(permissions) as ToolPermissionMap },
    ]),
  );
}

/** The actions that a person had denied before the list got its template. */
export function readOwnDenies(store: Store, ownerId: string): string[] {
  const row = store.get<{ json: string }>(
    'SELECT own_denies AS json FROM tool_permissions WHERE owner_id = ?',
    ownerId,
  );
  return JSON.parse(row?.json ?? '[]') as string[];
}

export function writeToolPermissions(
  store: Store,
  companyId: string,
  ownerId: string,
  list: ToolPermissions,
  ownDenies: string[],
) {
  store.run(
    `INSERT OR REPLACE INTO tool_permissions (company_id, owner_id, template, permissions, own_denies)
     VALUES (?, ?, ?, ?, ?)`,
    companyId,
    ownerId,
    list.template,
    JSON.stringify(list.permissions),
    JSON.stringify(ownDenies),
  );
}
