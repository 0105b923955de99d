import type { EffectTrace } from '../../shared/decision.ts';

const isGrave = ({ sensitive, onceOnly }: EffectTrace) => Number(Boolean(sensitive ?? onceOnly));

/** For a list that may scroll, where the end can go unseen. */
export const graveFirst = <Effect extends EffectTrace>(effects: Effect[]) =>
  effects.toSorted((a, b) => isGrave(b) - isGrave(a));
