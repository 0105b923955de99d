import type { Opinion } from '../../../shared/decision.ts';
import type { Effect, NetworkEffect, Pattern } from '../../../shared/effect.ts';
import { english, msg } from '../../../shared/messages/index.ts';
import type { Result } from '../../../shared/permission.ts';
import { match } from '../matching.ts';
import type { PackFolder, Situation } from '../situation.ts';
import { folderGrantCovers, hostGrantCovers } from './grants.ts';
import { hasHarmfulName } from './harmful-hosts.ts';
import { LOCAL_PACKS } from './local-packs.ts';
import { NETWORK_PACKS } from './network-packs.ts';
import type { Locations, Pack } from './pack.ts';

export const PACKS: readonly Pack[] = [...LOCAL_PACKS, ...NETWORK_PACKS];

const TITLES = new Map(PACKS.map(({ id }) => [id, english(msg(`pack.${id}.title`))]));

/** The folders that the enabled packs open, with the user's additions. The chain and the sandbox share this list. */
export function folderGrants(locations: Locations & Pick<Situation, 'packs'>): PackFolder[] {
  return PACKS.flatMap((pack) => {
    const added = locations.packs.get(pack.id)?.flatMap((pattern) => ('paths' in pattern ? pattern.paths : []));
    return added && pack.folders ? pack.folders(locations, added).map((grant) => ({ ...grant, pack: pack.id })) : [];
  });
}

function opensHost({ hosts, closed }: Pack, effect: NetworkEffect, isAddedHost: boolean): boolean {
  if (!hosts || effect.disguised) return false;
  if (closed && (closed.hosts.includes(effect.host) || closed.ports.includes(effect.port ?? 0))) return false;
  return (isAddedHost && effect.access === 'read') || hosts.some((grant) => hostGrantCovers(grant, effect));
}

function opensToConfined({ confined }: Pack, { tunnel, host, port }: NetworkEffect, isAddedHost: boolean): boolean {
  if (!confined || !tunnel) return false;
  return isAddedHost || tunnel.toOwnRegistry || (port === confined.port && confined.hosts.includes(host));
}

function resultOf(pack: Pack, effect: Effect, situation: Situation, additions: readonly Pattern[]): Result | undefined {
  const result = pack.denies ? 'Denied' : 'Allowed';
  const isAdded = additions.some((pattern) => match({ pattern, result }, effect) === 'yes');
  if (effect.permissionType !== 'NetworkAccess') return pack.allows?.(effect, situation, isAdded) ? result : undefined;
  const covers = pack.denies
    ? isAdded || hasHarmfulName(effect.host) || situation.isOnBlockList?.(effect.host)
    : opensHost(pack, effect, isAdded) || opensToConfined(pack, effect, isAdded);
  return covers ? result : undefined;
}

export function packOpinions(effect: Effect, situation: Situation): Opinion[] {
  const opinions: Opinion[] = [];
  const grants =
    effect.permissionType === 'FileAccess' ? situation.folders.filter((each) => folderGrantCovers(each, effect)) : [];
  for (const pack of effect.permissionType === 'NetworkAccess' ? NETWORK_PACKS : LOCAL_PACKS) {
    const additions = situation.packs.get(pack.id);
    const isGranted = grants.some((grant) => grant.pack === pack.id);
    const result = additions && (isGranted ? 'Allowed' : resultOf(pack, effect, situation, additions));
    if (result) opinions.push({ source: 'pack', result, id: pack.id, label: TITLES.get(pack.id) });
  }
  return opinions;
}
