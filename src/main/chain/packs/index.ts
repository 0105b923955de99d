import type { Opinion } from '../../../shared/decision.ts';
import type { Effect } from '../../../shared/effect.ts';
import { match } from '../matching.ts';
import type { Situation } from '../situation.ts';
import { LOCAL_PACKS } from './local-packs.ts';
import { NETWORK_PACKS } from './network-packs.ts';
import type { Pack } from './pack.ts';

export const PACKS: readonly Pack[] = [...LOCAL_PACKS, ...NETWORK_PACKS];

export function packOpinions(effect: Effect, situation: Situation): Opinion[] {
  const opinions: Opinion[] = [];
  for (const pack of PACKS) {
    const additions = situation.packs.get(pack.id);
    if (!additions) continue;
    const result = pack.id === 'blocked-hosts' ? 'Denied' : 'Allowed';
    const verdict = pack.judge(
      effect,
      situation,
      additions.some((pattern) => match({ pattern, result }, effect) === 'yes'),
    );
    if (verdict) opinions.push({ source: 'pack', result: verdict, id: pack.id, label: pack.title.en });
  }
  return opinions;
}
