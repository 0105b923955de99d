// Sorts the paths of a resolved profile into a few groups that a person can read.
import { isWithin } from '../../shared/paths.ts';
import type { ReachGroup } from '../../shared/sandbox.ts';
import { judgeEffects } from '../chain/chain.ts';
import type { Situation } from '../chain/situation.ts';
import { tunnelEffects } from '../effects/network.ts';
import type { Profile } from './profile.ts';
import type { ProfileDescription } from './sandbox.ts';

const MOST_ITEMS = 40;

/** The hosts that rules and remembered answers open to a connection. */
function allowedHosts(situation: Situation): string[] {
  return [...situation.rules.all, ...situation.remembered].flatMap(({ pattern, result }) => {
    if (result !== 'Allowed' || !('host' in pattern)) return [];
    const host = pattern.host.includes(':') ? `[${pattern.host}]` : pattern.host;
    const effects = tunnelEffects(`${host}:${pattern.port ?? 443}`, { toOwnRegistry: false });
    const isOpen = judgeEffects(effects, situation).every((verdict) => verdict.result === 'Allowed');
    return isOpen ? (pattern.port ? `${host}:${pattern.port}` : host) : [];
  });
}

export function summarize(described: ProfileDescription, profile: Profile, situation: Situation): ReachGroup[] {
  const { home, roots, scratch, places } = profile;
  const isInProject = (path: string) => roots.some((root) => isWithin(path, root));
  const isNamed = (path: string) => places.some((place) => place.path === path && place.access !== 'none');
  const isDenied = (path: string) =>
    path !== situation.own.dataFolder && places.some((place) => place.path === path && place.isLimit);
  const short = (path: string) => (isWithin(path, home) ? `~${path.slice(home.length)}` : path);

  const kindOf = (path: string, access: 'write' | 'read'): ReachGroup['id'] | undefined => {
    if (roots.includes(path)) return 'project';
    if (isInProject(path)) return access === 'read' ? 'protected' : undefined;
    if (scratch.includes(path)) return 'temporary';
    if (isNamed(path)) return 'allowed';
    return access === 'read' ? 'system' : path.endsWith('/.git') ? 'project' : 'caches';
  };
  const group = (section: ReachGroup['section'], id: ReachGroup['id'], all: string[] = []): ReachGroup => {
    const items = [...new Set(all)];
    return { section, id, items: items.slice(0, MOST_ITEMS).map(short), total: items.length };
  };
  const paths = (access: 'write' | 'read', ids: ReachGroup['id'][]) =>
    ids.map((id) =>
      group(
        access,
        id,
        described[access].filter((path) => kindOf(path, access) === id),
      ),
    );
  const hidden = described.none.filter((path) => isInProject(path) || isDenied(path));
  const unlessEmpty = (...groups: ReachGroup[]) => groups.filter(({ total }) => total > 0);
  return [
    ...unlessEmpty(...paths('write', ['project', 'allowed', 'temporary', 'caches'])),
    ...unlessEmpty(...paths('read', ['project', 'allowed', 'protected', 'system'])),
    ...(situation.packs.has('package-downloads') ? [group('reach', 'downloads')] : []),
    ...(situation.packs.has('local-network') ? [group('reach', 'loopback')] : []),
    ...unlessEmpty(group('reach', 'hosts', allowedHosts(situation))),
    group('reach', 'otherHosts'),
    group('closed', 'hidden', hidden),
    group('closed', 'variables', described.withheld),
    group('closed', 'rest'),
  ];
}
