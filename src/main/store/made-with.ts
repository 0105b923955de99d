import type { MadeCredential } from '../../shared/agent.ts';
import type { Store } from './database.ts';

/** `userId` is the person who holds it or answers for it. A board key has no company. */
export type MadeRow = MadeCredential & { userId: string | null; companyId: string | null };

/** What a board key made and is still in force, at any depth, also through keys that have since ended. */
export const listMadeWith = (store: Store, keyId: string, now: number) =>
  store.all<MadeRow>(
    `WITH RECURSIVE makers (id) AS (SELECT :keyId UNION SELECT keys.id FROM keys JOIN makers ON made_with = makers.id)
     SELECT iif(agent_id IS NULL, 'board_key', 'agent_key') AS kind, keys.id, keys.name,
       coalesce(agents.name, users.name) AS holder, coalesce(user_id, keys.responsible_user_id) AS userId,
       agents.company_id AS companyId
     FROM keys LEFT JOIN agents ON agents.id = agent_id LEFT JOIN users ON users.id = user_id
     WHERE made_with IN makers AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > :now)
     UNION ALL
     SELECT 'run', runs.id, coalesce(program, ''), agents.name, user_id, runs.company_id
     FROM runs JOIN agents ON agents.id = agent_id WHERE made_with IN makers AND ended_at IS NULL
     UNION ALL
     SELECT iif(kind = 'account', 'account_link', 'invitation'), links.id, label, users.name, made_by, company_id
     FROM links JOIN users ON users.id = user_id WHERE made_with IN makers AND expires_at > :now`,
    { keyId, now: new Date(now).toISOString() },
  );
