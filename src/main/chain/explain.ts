import type { Decision, EffectTrace, Source, Stage } from '../../shared/decision.ts';
import { SUMMARIES } from '../../shared/messages/effects.ts';
import { clipped } from '../../shared/visible.ts';
import { strictest, type Verdict } from './chain.ts';

const STAGES: Partial<Record<Source, Stage>> = { authorize: 'authorize', tool_permission: 'tool_permissions' };
const QUOTED_LENGTH = 160;

export function traceOf({ effect, result, reason, decidedBy, opinions }: Verdict): EffectTrace {
  const { permissionType, resource, access, summary, sensitive, onceOnly } = effect;
  return {
    permissionType,
    resource,
    access,
    summary,
    sentence: SUMMARIES[summary][0],
    sensitive,
    onceOnly,
    result,
    reason,
    decidedBy,
    opinions,
  };
}

function explanationOf({ effect, result, decidedBy }: Verdict): string {
  const what = `"${clipped(effect.resource, QUOTED_LENGTH)}"`;
  const { source, label = '', id = '' } = decidedBy;
  const cannotAsk = result === 'Denied' ? ' This agent may not ask a person.' : '';
  if (source === 'default') return `Nothing allows ${what}, which ${SUMMARIES[effect.summary][0]}.${cannotAsk}`;
  if (source === 'sensitivity')
    return `${what} ${SUMMARIES[effect.summary][0]}, so it needs a person's approval.${cannotAsk}`;
  if (source === 'authorize') return label;
  if (source === 'self_protection') return `Agents may not reach ${label}.`;
  if (source === 'tool_permission') return `The ${label}'s tool permissions do not permit ${id} for ${what}.`;

  const who = {
    rule: `The rule "${label}"`,
    remembered: `The remembered answer for "${label}"`,
    pack: `The policy pack "${label}"`,
    script: 'The policy script',
    command: 'The verdict on its command',
  }[source];
  const why = source === 'script' && label ? ` ${label}` : '';
  if (decidedBy.result === 'AskUser') return `${who} calls for a person's approval of ${what}.${cannotAsk}`;
  return `${who} ${result === 'Allowed' ? 'allows' : 'denies'} ${what}.${why}`;
}

export function decisionOf(verdicts: readonly Verdict[]): Decision {
  const deciding = strictest(verdicts);
  if (!deciding)
    return {
      result: 'Allowed',
      reason: 'policy',
      stage: 'effects',
      explanation: 'It has no effect that needs permission.',
      effects: [],
    };
  const { result, reason, decidedBy } = deciding;
  return {
    result,
    reason,
    explanation: explanationOf(deciding),
    stage: STAGES[decidedBy.source] ?? 'chain',
    ruleId: decidedBy.source === 'rule' ? decidedBy.id : undefined,
    effects: verdicts.map(traceOf),
  };
}
