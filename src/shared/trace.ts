import type { EffectTrace, Opinion } from './decision.ts';

/** By value, since a trace has been through JSON. */
export const isDeciding = ({ decidedBy }: EffectTrace, { source, result, id }: Opinion) =>
  source === decidedBy.source && result === decidedBy.result && id === decidedBy.id;

/** Every opinion on an effect, with the fallback last if that is what decided. */
export const opinionsOf = (effect: EffectTrace): Opinion[] =>
  effect.opinions.some((opinion) => isDeciding(effect, opinion))
    ? effect.opinions
    : [...effect.opinions, effect.decidedBy];
