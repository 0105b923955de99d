import type { EffectTrace } from '../../shared/decision.ts';

const isDangerous = ({ sensitive, onceOnly }: EffectTrace) => Number(Boolean(sensitive ?? onceOnly));

/** Sorts dangerous effects first, since the end of a scrolling list may not be seen. */
export const dangerousFirst = <Effect extends EffectTrace>(effects: Effect[]) =>
  effects.toSorted((a, b) => isDangerous(b) - isDangerous(a));
