// What a confined line gets beyond the sandbox's limits: just the paths, hosts and variables that were allowed for it.
import type { FileEffect, NetworkEffect } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Verdict } from '../chain/chain.ts';
import { commandsIn, mayMeetSecret } from './placement.ts';
import { RANK, type PathAccess, type Place, type Widening } from './profile.ts';

/** What the sandbox gives for a path without any widening. */
const reachAt = (path: string, places: readonly Place[]) =>
  places.filter((place) => isWithin(path, place.path)).sort((a, b) => b.path.length - a.path.length)[0]?.access ??
  'none';

/** A file command that is not recursive makes a file even where the name has no extension. */
const namesAFile = ({ via, tree }: FileEffect) => !tree && via?.nature === 'edits';

/** Every verdict must be an allow, or a question that the person has allowed. */
export function wideningOf(verdicts: readonly Verdict[], places: readonly Place[]): Widening {
  const granted = verdicts.filter(
    ({ decidedBy, effect }) => decidedBy.source !== 'sandbox' && !effect.opaque && !effect.speculative,
  );
  // Project code on the same line gets whatever is opened, and may do more with it than the line says.
  const hasCode = commandsIn(verdicts.map(({ effect }) => effect)).some(
    ({ runsProjectCode, nature }) => runsProjectCode ?? nature === 'other',
  );

  function pathsOf(effect: FileEffect, { result, decidedBy }: Verdict): PathAccess[] {
    const { resource: path, access, namesOnly, sensitive } = effect;
    const isFolder = effect.isFolder ?? (namesAFile(effect) ? false : undefined);
    const isClosed = sensitive ?? RANK[reachAt(path, places)] < RANK[access];
    const givesMore = hasCode && (namesOnly ?? (result === 'Allowed' && decidedBy.source === 'command'));
    return isClosed && !givesMore ? [{ path, access, isFolder }] : [];
  }

  /** A tunnel can send anything, so an allow to read a host opens it only to fixed tools. */
  const hostsOf = ({ host, port }: NetworkEffect, { result }: Verdict) =>
    !hasCode || result === 'AskUser' ? [{ host, port }] : [];

  const widening = { paths: [] as PathAccess[], hosts: [] as Widening['hosts'][number][], variables: [] as string[] };
  for (const verdict of granted) {
    const { effect } = verdict;
    if (effect.permissionType === 'FileAccess') widening.paths.push(...pathsOf(effect, verdict));
    else if (effect.permissionType === 'NetworkAccess') widening.hosts.push(...hostsOf(effect, verdict));
    else if (effect.permissionType === 'CommandLine') {
      const named =
        effect.summary === 'shows_secrets'
          ? effect.resource.matchAll(/\$\{?([A-Za-z_]\w*)|\b([A-Z_][A-Z\d_]+)\b/g)
          : [];
      for (const [, expanded, bare = ''] of named) widening.variables.push(expanded ?? bare);
    } else if (effect.gives && 'variable' in effect.gives) widening.variables.push(effect.gives.variable);
    else if (effect.gives) widening.paths.push(effect.gives);
  }
  return widening;
}

/** The paths that a line names although nothing allowed them, and that only the sandbox's limits decide. */
export const pathsLeftToSandbox = (verdicts: readonly Verdict[]): PathAccess[] =>
  verdicts.flatMap(({ effect, decidedBy }) => {
    if (effect.permissionType !== 'FileAccess' || decidedBy.source !== 'sandbox') return [];
    return effect.opaque || effect.speculative || mayMeetSecret(effect)
      ? []
      : { path: effect.resource, access: effect.access };
  });
