// Decides which calls an agent's stance leaves to its client's own rules. This applies only to hook calls.
import type { AgentActor } from '../../shared/access.ts';
import type { Decision, EffectTrace } from '../../shared/decision.ts';
import { verbatim } from '../../shared/errors.ts';
import { explained, msg } from '../../shared/messages/index.ts';
import type { Stance } from '../../shared/stance.ts';
import { isConfined } from '../access/confinement.ts';
import { agentFacts } from '../access/gather.ts';
import type { FactSource } from '../access/machines.ts';
import { findAgent } from '../store/agents.ts';
import type { Judgement } from './judgement.ts';

/** A low-trust or scoped run is always guarded, since its client knows nothing of its limits. */
export function stanceOf(source: FactSource, actor: AgentActor): Stance {
  const { store } = source;
  const stance = store.cached(['stance', actor.agentId], () => findAgent(store, actor.agentId)?.stance) ?? 'guard';
  return stance === 'guard' || isConfined(agentFacts(source, actor)) ? 'guard' : stance;
}

/** These denials stop an agent from changing its stance or reaching other people's resources, so they always apply. */
const holdsInEveryStance = ({ opinions }: EffectTrace) =>
  opinions.some(({ source }) => source === 'self_protection' || source === 'authorize');

/** True if something denies it or always asks, and false if it merely has no allow. */
const isDangerous = ({ result, decidedBy: { source } }: EffectTrace) =>
  result !== 'Allowed' && source !== 'default' && source !== 'command';

function explanationOf(stance: Stance, { result, explanation, explanationMessage }: Decision) {
  if (stance !== 'watch') return msg('decision.notDangerous');
  return msg(`decision.watched.${result}`, { why: explanationMessage ?? verbatim(explanation) });
}

/** A call that is left to the client passes as allowed and unconfined, and its hook then gives no opinion. */
export function withStance(judged: Judgement, stance: Stance = 'guard'): Judgement {
  const { decision, chain } = judged;
  // Without a chain the call was refused, could not be judged, or met "Deny everything".
  if (stance === 'guard' || !chain || decision.effects.some(holdsInEveryStance)) return judged;
  if (stance === 'dangerous' && decision.effects.some(isDangerous)) return judged;
  const confinement = chain.confinement && ({ isConfined: false, cause: 'not_guarded' } as const);
  return {
    ...judged,
    chain: { ...chain, confinement },
    decision: {
      ...decision,
      ...explained(explanationOf(stance, decision)),
      result: 'Allowed',
      reason: 'left_to_client',
      left: { stance, result: decision.result, reason: decision.reason },
      confinement,
    },
  };
}
