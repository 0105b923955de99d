import type { Store } from '../../store/database.ts';
import type { Accounts } from './better-auth.ts';

const opened = new WeakMap<Store, Promise<Accounts>>();

/** Loaded on first use, so that a gate without sign-in never pays for Better Auth. */
export function accountsOf(store: Store): Promise<Accounts> {
  const accounts = opened.get(store) ?? import('./better-auth.ts').then(({ openAccounts }) => openAccounts(store));
  opened.set(store, accounts);
  return accounts;
}
