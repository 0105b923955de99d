import type { Actor, AgentActor, BoardActor } from '../../shared/access.ts';
import type { Agent } from '../../shared/agent.ts';
import { findSession } from '../store/accounts.ts';
import { findAgent } from '../store/agents.ts';
import { findCompany } from '../store/companies.ts';
import type { Store } from '../store/database.ts';
import { findKey, type KeyRow } from '../store/keys.ts';
import { findRun } from '../store/runs.ts';
import { findUser } from '../store/users.ts';

/** A credential's owner and expiry. */
export interface Holder {
  actor: Actor;
  endsAt: number;
  lastUsedAt: number;
}

const timeOf = (stored: string | null) => (stored ? Date.parse(stored) : -Infinity);

export const boardActor = (store: Store, userId: string, keyId?: string): BoardActor => ({
  kind: 'board',
  userId,
  name: findUser(store, userId)?.name ?? '',
  keyId,
});

/** Nothing once the session has ended, or its person is suspended. */
export function sessionActor(store: Store, sessionId: string, now: number): BoardActor | undefined {
  const session = findSession(store, 'id', sessionId);
  if (!session || now >= Date.parse(session.expiresAt) || findUser(store, session.userId)?.isSuspended)
    return undefined;
  return { ...boardActor(store, session.userId), sessionId };
}

/** An agent as it would call with a plain key. For a board's dry run. */
export const storedAgentActor = ({
  id,
  name,
  companyId,
  isCurator,
  responsibleUserId,
}: Pick<Agent, 'id' | 'name' | 'companyId' | 'isCurator' | 'responsibleUserId'>): AgentActor => ({
  kind: 'agent',
  agentId: id,
  name,
  companyId,
  isCurator,
  responsibleUserId,
  keyId: '',
});

function readKeyHolder(store: Store, key: KeyRow | undefined): Holder | undefined {
  if (!key) return undefined;
  const endsAt = key.revokedAt ? -Infinity : key.expiresAt ? Date.parse(key.expiresAt) : Infinity;
  if (key.userId) {
    const isSuspended = findUser(store, key.userId)?.isSuspended ?? true;
    return {
      actor: boardActor(store, key.userId, key.id),
      endsAt: isSuspended ? -Infinity : endsAt,
      lastUsedAt: timeOf(key.lastUsedAt),
    };
  }
  const agent = findAgent(store, key.agentId ?? '');
  if (!agent) return undefined;
  const responsibleUserId =
    key.responsibleUserId ?? findCompany(store, agent.companyId)?.defaultResponsibleUserId ?? '';
  return {
    actor: { ...storedAgentActor(agent), responsibleUserId, keyId: key.id },
    endsAt,
    lastUsedAt: timeOf(key.lastUsedAt),
  };
}

export const keyHolder = (store: Store, by: 'id' | 'hash', value: string) =>
  store.cached(['key', by, value], () => readKeyHolder(store, findKey(store, by, value)));

export const runHolder = (store: Store, runId: string) =>
  store.cached(['run', runId], (): (Holder & { actor: AgentActor }) | undefined => {
    const run = findRun(store, runId);
    const agent = run && findAgent(store, run.beingId);
    if (!agent) return undefined;
    const actor = { ...storedAgentActor(agent), responsibleUserId: run.userId, runId };
    return { actor, endsAt: run.endedAt ? -Infinity : Infinity, lastUsedAt: timeOf(agent.lastCalledAt) };
  });
