import { randomUUID } from 'node:crypto';
import type { PrivateResource } from '../../shared/access.ts';
import type { Store } from './database.ts';

export const listPrivateResources = (store: Store, companyId: string) =>
  store.all<PrivateResource>(
    `SELECT private_resources.id, owner_id AS ownerId, users.name AS ownerName, permission_type AS permissionType,
       resource_prefix AS resourcePrefix
     FROM private_resources JOIN users ON users.id = owner_id WHERE company_id = ? ORDER BY private_resources.rowid`,
    companyId,
  );

export function insertPrivateResource(
  store: Store,
  companyId: string,
  resource: Omit<PrivateResource, 'id'>,
): PrivateResource {
  const id = randomUUID();
  store.run(
    `INSERT INTO private_resources (id, company_id, owner_id, permission_type, resource_prefix)
     VALUES (:id, :companyId, :ownerId, :permissionType, :resourcePrefix)`,
    { ...resource, id, companyId },
  );
  return { ...resource, id };
}

export function deletePrivateResource(store: Store, { id }: PrivateResource) {
  store.run('DELETE FROM private_resources WHERE id = ?', id);
}
