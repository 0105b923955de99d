import { randomUUID } from 'node:crypto';
import type { BlockList } from '../../shared/block-list.ts';
import { notFound } from '../../shared/errors.ts';
import type { Store } from './database.ts';

export const listBlockLists = (store: Store, companyId: string) =>
  store.all<BlockList>(
    'SELECT id, name, hosts, loaded_at AS loadedAt FROM block_lists WHERE company_id = ? ORDER BY name',
    companyId,
  );

/** Replaces the company's list of that name. `hosts` has no repeats, and is stored fastest when sorted. */
export function writeBlockList(store: Store, companyId: string, name: string, hosts: string[]): BlockList {
  const list = { id: randomUUID(), name, hosts: hosts.length, loadedAt: new Date().toISOString() };
  store.run('DELETE FROM block_lists WHERE company_id = ? AND name = ?', companyId, name);
  const { lastInsertRowid } = store.run(
    'INSERT INTO block_lists (id, company_id, name, hosts, loaded_at) VALUES (:id, :companyId, :name, :hosts, :loadedAt)',
    { ...list, companyId },
  );
  store.run(
    'INSERT INTO blocked_hosts (list, host) SELECT ?, value FROM json_each(?)',
    lastInsertRowid,
    JSON.stringify(hosts),
  );
  return list;
}

export function deleteBlockList(store: Store, companyId: string, id: string) {
  if (store.run('DELETE FROM block_lists WHERE company_id = ? AND id = ?', companyId, id).changes === 0)
    throw notFound();
}

/** Whether a list holds the host or a domain above it. It takes one index look-up for each list and label. */
export function isOnBlockList(store: Store, companyId: string, host: string): boolean {
  // A domain has at most 253 characters, and so 127 labels.
  const labels = host.split('.').slice(-127);
  return (
    store.get(
      `SELECT 1 FROM block_lists CROSS JOIN blocked_hosts ON list = number
     WHERE company_id = ? AND host IN (SELECT value FROM json_each(?)) LIMIT 1`,
      companyId,
      JSON.stringify(labels.map((_, index) => labels.slice(index).join('.'))),
    ) !== undefined
  );
}
