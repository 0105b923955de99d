import type { Role } from '../../shared/access.ts';
import type { LinkKind } from '../../shared/team.ts';
import type { Store } from './database.ts';

export interface Link {
  id: string;
  kind: LinkKind;
  companyId: string;
  /** The person that an account link is for, or who made an invitation. */
  userId: string;
  madeBy: string;
  /** The board key that made it. */
  madeWith?: string | null;
  role: Role;
  label: string;
  expiresAt: string;
}

const SELECT = `SELECT id, kind, company_id AS companyId, user_id AS userId, made_by AS madeBy, role, label,
  made_with AS madeWith, expires_at AS expiresAt FROM links WHERE expires_at > ?`;

export const findLink = (store: Store, hash: string, now: number) =>
  store.get<Link>(`${SELECT} AND hash = ?`, new Date(now).toISOString(), hash);

export const listInvitations = (store: Store, companyId: string, now: number) =>
  store.all<Link>(
    `${SELECT} AND company_id = ? AND kind <> 'account' ORDER BY rowid`,
    new Date(now).toISOString(),
    companyId,
  );

export function deleteAccountLink(store: Store, userId: string) {
  store.run("DELETE FROM links WHERE kind = 'account' AND user_id = ?", userId);
}

/** A person has one account link at a time. */
export function insertLink(store: Store, link: Link & { hash: string }) {
  if (link.kind === 'account') deleteAccountLink(store, link.userId);
  store.run(
    `INSERT INTO links (id, hash, kind, company_id, user_id, made_by, made_with, role, label, expires_at)
     VALUES (:id, :hash, :kind, :companyId, :userId, :madeBy, :madeWith, :role, :label, :expiresAt)`,
    { madeWith: null, ...link },
  );
}

export function deleteLink(store: Store, { id }: { id: string }) {
  store.run('DELETE FROM links WHERE id = ?', id);
}

export function deleteLinksOf(store: Store, userId: string) {
  store.run('DELETE FROM links WHERE user_id = :userId OR made_by = :userId', { userId });
}
