import type { Effect, RunEffect } from '../../../shared/effect.ts';

const MOST_LOOK_UPS = 30;

/** Offers to remember only the subcommand's harmless uses, since the exact words could lose work another time. */
function markHarmless(effect: RunEffect) {
  const actions = [{ only: 'action', words: effect.words.slice(0, 2) }];
  Object.assign(effect, { sensitive: undefined, summary: 'discards_nothing', hasImpliedTarget: true, actions });
}

/**
 * Replaces each effect that has a look-up with its result. An effect whose look-up fails, or comes after the limit,
 * stays as it is and so is asked about.
 */
export async function resolveLookUps(effects: readonly Effect[]): Promise<Effect[]> {
  const resolved: Effect[] = [];
  let count = 0;
  for (const effect of effects) {
    const check = effect.permissionType === 'CommandLine' && effect.losesNothing;
    if (check && ++count <= MOST_LOOK_UPS && (await check())) markHarmless(effect);
    const lookUp = effect.permissionType === 'FileAccess' ? effect.lookUp : undefined;
    const found = lookUp && ++count <= MOST_LOOK_UPS ? await lookUp.run() : undefined;
    resolved.push(...(found?.map((each) => ({ ...each, via: effect.via })) ?? [effect]));
  }
  return resolved;
}
