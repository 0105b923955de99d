import type { Actor } from '../../shared/access.ts';
import { noteAgentCall } from '../store/agents.ts';
import type { Store } from '../store/database.ts';
import { noteKeyUse } from '../store/keys.ts';
import { keyHolder, runHolder, sessionActor, type Holder } from './actors.ts';
import { hashOf } from './keys.ts';
import { signedClaims } from './tokens.ts';

/** "Last used" is kept to this precision, which spares most requests a write. */
const LAST_USED_STEP_MS = 30_000;

export const bearerOf = (header: string | undefined) => /^Bearer +(\S+)$/i.exec(header ?? '')?.[1];

async function tokenHolder(store: Store, token: string): Promise<Holder | undefined> {
  const claims = await signedClaims(store, token);
  if (!claims) return undefined;
  const parent = claims.run ? runHolder(store, claims.run) : keyHolder(store, 'id', claims.key ?? '');
  if (parent?.actor.kind !== 'agent') return undefined;
  if (parent.actor.agentId !== claims.sub || parent.actor.companyId !== claims.company) return undefined;
  const expiresAt = claims.exp * 1000;
  const actor = { ...parent.actor, token: { use: claims.use, expiresAt } };
  return { ...parent, actor, endsAt: Math.min(parent.endsAt, expiresAt) };
}

function noteUse(store: Store, { actor, lastUsedAt }: Holder, now: number) {
  if (now - lastUsedAt < LAST_USED_STEP_MS) return;
  try {
    const at = new Date(now).toISOString();
    if (actor.keyId) noteKeyUse(store, actor.keyId, at);
    if (actor.kind === 'agent') noteAgentCall(store, actor.agentId, at);
  } catch {
    // A full disk is reported by the audit write that follows, as a denial that names it.
  }
}

/**
 * Stage 2. Gives `actor` for a valid credential, `ended` for an expired or revoked one, and neither for an unknown one.
 */
export async function authenticate(
  store: Store,
  credential: string,
  now: number,
): Promise<{ actor?: Actor; ended?: Actor }> {
  const holder = credential.includes('.')
    ? await tokenHolder(store, credential)
    : keyHolder(store, 'hash', hashOf(credential));
  if (!holder || now >= holder.endsAt) return { ended: holder?.actor };
  noteUse(store, holder, now);
  return { actor: holder.actor };
}

/**
 * Reloads an actor after a wait. Its token may have expired while a person read the question, but its run or key must
 * still be valid.
 */
export function reidentify<Kind extends Actor>(store: Store, actor: Kind, now: number): Kind | undefined {
  if (actor.kind === 'board' && actor.sessionId) return sessionActor(store, actor.sessionId, now) && actor;
  const runId = actor.kind === 'agent' && actor.runId;
  if (!runId && !actor.keyId) return actor;
  const holder = runId ? runHolder(store, runId) : keyHolder(store, 'id', actor.keyId ?? '');
  return holder && now < holder.endsAt ? { ...actor, ...holder.actor } : undefined;
}
