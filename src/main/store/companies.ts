import { randomUUID } from 'node:crypto';
import type { Store } from './database.ts';

/** The person at this machine, and the company that exists from the start. */
export interface Founding {
  userId: string;
  companyId: string;
  isNew: boolean;
}

export function ensureFounded(store: Store): Founding {
  const first = store.get<{ userId: string; companyId: string }>(
    'SELECT created_by AS userId, id AS companyId FROM companies ORDER BY rowid LIMIT 1',
  );
  if (first) return { ...first, isNew: false };

  const [userId, companyId, now] = [randomUUID(), randomUUID(), new Date().toISOString()];
  store.transaction(() => {
    store.run('INSERT INTO users (id, name, created_at) VALUES (?, ?, ?)', userId, 'Owner', now);
    store.run(
      'INSERT INTO companies (id, name, created_by, created_at) VALUES (?, ?, ?, ?)',
      companyId,
      'Personal',
      userId,
      now,
    );
  });
  return { userId, companyId, isNew: true };
}

export const companyIdsOf = (store: Store, userId: string) =>
  store.all<{ id: string }>('SELECT id FROM companies WHERE created_by = ? ORDER BY rowid', userId).map(({ id }) => id);

export const userName = (store: Store, userId: string) =>
  store.get<{ name: string }>('SELECT name FROM users WHERE id = ?', userId)?.name;
