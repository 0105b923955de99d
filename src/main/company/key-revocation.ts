import type { Action } from '../../shared/access.ts';
import type { MadeCredential } from '../../shared/agent.ts';
import { notFound } from '../../shared/errors.ts';
import { pick } from '../../shared/named.ts';
import type { FactSource } from '../access/machines.ts';
import { permitFor, type Permit } from '../access/permit.ts';
import { withdrawKey } from '../identity/keys.ts';
import type { Store } from '../store/database.ts';
import { findKey, listAgentKeys, revokeKey } from '../store/keys.ts';
import { deleteLink } from '../store/links.ts';
import { listMadeWith, type MadeRow } from '../store/made-with.ts';
import { endRun } from '../store/runs.ts';

/** The permission needed to end another person's credential. */
const ACTION_TO_END: Record<MadeCredential['kind'], Action> = {
  board_key: 'instance:manage',
  agent_key: 'agents:manage',
  run: 'runs:manage',
  invitation: 'members:manage',
  account_link: 'instance:manage',
};

function end(store: Store, { kind, id, userId }: MadeRow) {
  if (kind === 'board_key') revokeKey(store, { userId: userId ?? '' }, id);
  else if (kind === 'agent_key') withdrawKey(store, id);
  else if (kind === 'run') endRun(store, id, 'stopped');
  else deleteLink(store, { id });
}

/** Leaves out what the person may not end, since they may have lost rights after using the key. */
function endable(source: FactSource, { actor, companyId }: Permit, keyId: string, now: number): MadeRow[] {
  if (findKey(source.store, 'id', keyId)?.userId !== actor.userId) throw notFound();
  return listMadeWith(source.store, keyId, now).filter(
    (row) =>
      row.userId === actor.userId || permitFor(source, actor, row.companyId ?? companyId).may(ACTION_TO_END[row.kind]),
  );
}

const shown = ({ kind, id, name, holder }: MadeRow): MadeCredential => ({ kind, id, name, holder });

/** The keys, runs and links that were made with one of the person's board keys. */
export const madeWithKey = (source: FactSource, by: Permit, keyId: string, now: number) =>
  endable(source, by, keyId, now).map(shown);

/** Revokes one of the person's board keys, and with `endMade` all that was made with it. */
export function revokeBoardKey(source: FactSource, by: Permit, keyId: string, endMade: boolean, now: number) {
  const rows = endable(source, by, keyId, now);
  revokeKey(source.store, { userId: by.actor.userId }, keyId);
  if (!endMade) return { ended: [], remaining: rows.map(shown) };
  for (const row of rows) end(source.store, row);
  return { ended: rows.map(shown), remaining: [] };
}

/** A person may revoke a key that they are responsible for. Any other takes the right to manage agents. */
export function revokeAgentKey(store: Store, by: Permit, reference: string) {
  const { id, responsibleUserId } = pick(listAgentKeys(store, by.companyId), reference);
  if (responsibleUserId !== by.actor.userId) by.demand(ACTION_TO_END.agent_key);
  withdrawKey(store, id);
}
