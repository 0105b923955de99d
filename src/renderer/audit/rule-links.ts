import type { AuditEntry } from '../../shared/audit.ts';
import type { EffectTrace } from '../../shared/decision.ts';
import type { RuleInput, Scope } from '../../shared/rule.ts';

const MOST_DRAFTS = 3;

export const newRuleLink = (rule: RuleInput) => `/rules?new=${encodeURIComponent(JSON.stringify(rule))}`;

export interface RuleDraft extends Pick<Scope, 'permissionType' | 'resourcePrefix'> {
  /** Absent where an allow would change nothing. */
  allow?: RuleInput;
  deny?: RuleInput;
}

function draftOf(effect: EffectTrace, { callerId, projectId, cwd }: AuditEntry): RuleDraft {
  const { permissionType, resource, access, suggestion, decidedBy, onceOnly } = effect;
  const plain: Scope = { permissionType, resourcePrefix: resource, access };
  const place = permissionType === 'CommandLine' ? (projectId ? { projectId } : { folder: cwd }) : {};
  const isOpen = !onceOnly && (decidedBy.source === 'default' || decidedBy.source === 'sensitivity');
  const narrow = suggestion ?? { ...plain, ...place, exact: true, outside: effect.leavesSandbox };
  return {
    permissionType,
    resourcePrefix: narrow.resourcePrefix,
    allow: isOpen ? { ...narrow, beingId: callerId, result: 'Allowed', coversCurators: true } : undefined,
    deny:
      decidedBy.result === 'Denied' && !isOpen
        ? undefined
        : { ...(suggestion ?? plain), outside: undefined, result: 'Denied' },
  };
}

/** The rules to offer for an entry: for its asked or denied effects, or else for all of them. */
export function draftsFor(entry: AuditEntry): RuleDraft[] {
  const effects = (entry.effects ?? []).filter(
    ({ resource, decidedBy }) => decidedBy.source !== 'command' && !resource.includes('[redacted]'),
  );
  const contested = effects.filter(({ result }) => result !== 'Allowed');
  const drafts = (contested.length > 0 ? contested : effects).map((effect) => draftOf(effect, entry));
  const distinct = new Map(
    drafts.flatMap((draft) => (draft.allow || draft.deny ? [[draft.resourcePrefix, draft]] : [])),
  );
  return [...distinct.values()].slice(0, MOST_DRAFTS);
}
