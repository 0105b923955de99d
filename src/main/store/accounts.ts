// Better Auth's tables. They are written here so that an account is made in one transaction with the link that it uses up.
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { Store } from './database.ts';

export interface Account {
  userId: string;
  email: string;
  passwordHash: string;
}

export const findAccount = (store: Store, by: 'userId' | 'email', value: string) =>
  store.get<Account>(
    `SELECT userId, email, password AS passwordHash FROM auth_users JOIN auth_accounts ON userId = auth_users.id
     WHERE ${by} = ?`,
    value,
  );

/** Replaces the person's earlier account, and deletes its sessions. */
export function replaceAccount(store: Store, account: Account) {
  store.run('DELETE FROM auth_users WHERE id = ?', account.userId);
  if (findAccount(store, 'email', account.email)) throw new AssentError('conflict', msg('error.access.emailTaken'));
  const row = { ...account, now: new Date().toISOString() };
  store.run(
    `INSERT INTO auth_users (id, name, email, emailVerified, createdAt, updatedAt)
     VALUES (:userId, :email, :email, 0, :now, :now)`,
    row,
  );
  store.run(
    `INSERT INTO auth_accounts (id, userId, accountId, providerId, password, createdAt, updatedAt)
     VALUES (:userId, :userId, :userId, 'credential', :passwordHash, :now, :now)`,
    row,
  );
}

export const findSession = (store: Store, by: 'id' | 'token', value: string) =>
  store.get<Record<'id' | 'userId' | 'expiresAt', string>>(
    `SELECT id, userId, expiresAt FROM auth_sessions WHERE ${by} = ?`,
    value,
  );

/** Ends one person's sessions, or everyone's. */
export function deleteSessions(store: Store, userId?: string) {
  store.run('DELETE FROM auth_sessions WHERE userId = coalesce(?, userId)', userId);
}
