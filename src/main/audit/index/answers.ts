import type { AuditEntry, OfferedScope } from '../../../shared/audit.ts';

/** How often a person has allowed a scope since they last denied it. */
export interface Streak {
  allowed: number;
  wasDenied: boolean;
}

/** By company, then by `offerKey`. */
export type Streaks = Record<string, Record<string, Streak>>;

/** JSON that is the same for every spelling of one scope. */
export function offerKey({ beingId, scope }: OfferedScope): string {
  const { permissionType, resourcePrefix, access, exact, only, outside, projectId, folder } = scope;
  const plain = { permissionType, resourcePrefix, access, exact, only, outside, projectId, folder };
  return JSON.stringify({ beingId, scope: plain }, (_, value: unknown) => value || undefined);
}

/** Sensitive effects are left out: they are never offered as a rule. */
export function countAnswer(streaks: Streaks, companyId: string, entry: AuditEntry) {
  if (entry.reason !== 'answered') return;
  const keys = (entry.effects ?? []).flatMap(({ suggestion, sensitive, onceOnly, decidedBy }) =>
    suggestion && !sensitive && !onceOnly && decidedBy.source === 'default'
      ? offerKey({ beingId: entry.callerId, scope: suggestion })
      : [],
  );
  const isAllowed = entry.result === 'Allowed';
  for (const key of new Set(keys)) {
    extendStreak((streaks[companyId] ??= {}), key, { allowed: Number(isAllowed), wasDenied: !isAllowed });
  }
}

export function extendStreak(streaks: Record<string, Streak>, key: string, later: Streak) {
  const earlier = streaks[key];
  streaks[key] = !earlier || later.wasDenied ? later : { ...earlier, allowed: earlier.allowed + later.allowed };
}
