import type { Decision, EffectTrace, Source, Stage } from '../../shared/decision.ts';
import { leavesSandbox } from '../../shared/effect.ts';
import { verbatim } from '../../shared/errors.ts';
import { SUMMARIES } from '../../shared/messages/effects.ts';
import { msg, explained, type Message } from '../../shared/messages/index.ts';
import { clipped } from '../../shared/visible.ts';
import { strictest, type Verdict } from './chain.ts';

const STAGES: Partial<Record<Source, Stage>> = { authorize: 'authorize', tool_permission: 'tool_permissions' };
const DECIDERS = {
  rule: 'decision.by.rule',
  remembered: 'decision.by.remembered',
  script: 'decision.by.script',
  pack: 'decision.by.pack',
  command: 'decision.by.command',
} as const;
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
    takesLineOutside: effect.permissionType === 'CommandLine' ? effect.takesLineOutside : undefined,
    leavesSandbox: leavesSandbox(effect) || undefined,
    result,
    reason,
    decidedBy,
    opinions,
  };
}

function explanationOf({ effect, result, decidedBy }: Verdict): Message {
  const what = clipped(effect.resource, QUOTED_LENGTH);
  const does = () => msg(`effect.${effect.summary}`);
  const { source, id = '', labelMessage } = decidedBy;
  const label = labelMessage ?? decidedBy.label ?? '';
  const asking = (why: Message) => (result === 'Denied' ? msg('decision.cannotAsk', { why }) : why);
  if (effect.summary === 'stops_own_processes' && source === 'sandbox') return msg('decision.ownProcesses', { what });
  if (source === 'sandbox') return msg('decision.confined', { what });
  if (source === 'default' && leavesSandbox(effect)) return msg('decision.leavesSandbox', { what });
  if (source === 'default') return asking(msg('decision.nothingAllows', { what, does: does() }));
  if (source === 'sensitivity' && id === 'scope') return asking(msg('decision.beyondScope', { what }));
  if (source === 'sensitivity' && !effect.sensitive && 'hasUnknownRewrites' in effect)
    return asking(msg('decision.unknownRewrites', { what }));
  if (source === 'sensitivity') return asking(msg('decision.sensitive', { what, does: does() }));
  if (source === 'authorize') return labelMessage ?? verbatim(decidedBy.label ?? '');
  if (source === 'self_protection') return msg('decision.selfProtection', { target: label });
  if (source === 'tool_permission') {
    const owner = msg(label === 'agent' ? 'error.noun.agent' : 'error.noun.project');
    return msg('decision.toolPermission', { owner, action: id, what });
  }

  const who = msg(DECIDERS[source], { label: source === 'pack' ? { id: `pack.${id}.title` } : label });
  if (decidedBy.mayDeny) return asking(msg('decision.mayDeny', { who, what }));
  if (decidedBy.result === 'AskUser') return asking(msg('decision.asks', { who, what }));
  const verdict = msg(result === 'Allowed' ? 'decision.allows' : 'decision.denies', { who, what });
  return source === 'script' && label ? msg('decision.because', { verdict, why: label }) : verdict;
}

/** Also names the rule or answer that the line needed, where a pack or the sandbox allowed only its first part. */
function explanationOfAll(deciding: Verdict, verdicts: readonly Verdict[]): Message {
  const isBuiltIn = ({ decidedBy }: Verdict) => ['pack', 'sandbox', 'command'].includes(decidedBy.source);
  if (deciding.result !== 'Allowed' || !isBuiltIn(deciding)) return explanationOf(deciding);
  const isByPack = ({ opinions }: Verdict) => opinions.some(({ source }) => source === 'pack');
  const ownChoice = verdicts.find((verdict) => !isBuiltIn(verdict) && (verdict.effect.sensitive ?? !isByPack(verdict)));
  if (ownChoice) return msg('decision.because', { verdict: explanationOf(ownChoice), why: explanationOf(deciding) });
  // Nearly every line has a part that the pack of read-only commands allows.
  const isInformative = ({ decidedBy: { source, id } }: Verdict) => source === 'pack' && id !== 'read-only-commands';
  const hasWeight = (verdict: Verdict) => isInformative(verdict) && verdict.effect.access !== 'read';
  const telling = deciding.decidedBy.id === 'read-only-commands' ? verdicts.find(hasWeight) : undefined;
  return explanationOf(telling ?? deciding);
}

export function decisionOf(verdicts: readonly Verdict[]): Decision {
  const deciding = strictest(verdicts);
  if (!deciding)
    return {
      result: 'Allowed',
      reason: 'policy',
      stage: 'effects',
      ...explained(msg('decision.noEffect')),
      effects: [],
    };
  const { result, reason, decidedBy } = deciding;
  const { explanation, explanationMessage } = explained(explanationOfAll(deciding, verdicts));
  return {
    result,
    reason,
    explanation,
    explanationMessage,
    stage: STAGES[decidedBy.source] ?? 'chain',
    ruleId: decidedBy.source === 'rule' ? decidedBy.id : undefined,
    effects: verdicts.map(traceOf),
  };
}
