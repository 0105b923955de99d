// Fetches from the search thread what the analysis and the chain need to know about folders.
import type { Effect, FileEffect, PathPattern, Pattern } from '../../../shared/effect.ts';
import { flatMap } from '../../../shared/lists.ts';
import { mayBeWithin } from '../../../shared/paths.ts';
import { canBeProject } from '../../../shared/project.ts';
import { mayHoldMatches } from '../../chain/path-wildcards.ts';
import type { Situation } from '../../chain/situation.ts';
import { repositoryAround } from '../machine.ts';
import type { Place } from '../place.ts';
import type { Scanner } from './scanner.ts';
import { emptyScan, type ScanQuery, type ScanResult } from './search.ts';

/** A scan's links can lead to further scans. */
const MOST_ROUNDS = 3;

function projectAround(folder: string, { projectRoot, machine }: Place): string | undefined {
  const root = projectRoot?.(folder) ?? repositoryAround(folder, machine.disk);
  return root && canBeProject(root, machine.home) ? root : undefined;
}

/** Runs `analyze` to learn which scans it needs, and again with their results. */
export async function withScans<T>(scanner: Scanner, place: Place, analyze: (place: Place) => T): Promise<T> {
  const results = new Map<string, ScanResult | undefined>();
  for (let round = 0; ; round++) {
    const isLast = round === MOST_ROUNDS;
    const wanted = new Map<string, ScanQuery>();
    function scan(query: ScanQuery) {
      const key = JSON.stringify(query);
      if (!results.has(key)) wanted.set(key, { ...query, project: projectAround(query.root, place) });
      return results.get(key) ?? emptyScan(!isLast);
    }
    const analysis = analyze({ ...place, scan });
    if (wanted.size === 0 || isLast) return analysis;
    const scanned = await scanner.scan([...wanted.values()]);
    [...wanted.keys()].forEach((key, at) => results.set(key, scanned[at]));
  }
}

/** A plain path needs no look at the disk, unless an ignore file may keep the search from it. */
const needsScan = (pattern: PathPattern, { resource, tree }: FileEffect) =>
  'glob' in pattern
    ? mayHoldMatches(pattern, resource)
    : tree?.searches?.every(({ obeysGitignore }) => obeysGitignore) &&
      pattern.paths.some((path) => mayBeWithin(path, resource));

/** Records in each recursive effect whether it reaches the paths of the denies and asks, or those in `closed`. */
export async function findDeniedPaths(
  scanner: Scanner,
  effects: readonly Effect[],
  { rules, remembered }: Pick<Situation, 'rules' | 'remembered'>,
  closed: readonly Pattern[],
  place: Place,
) {
  const wanted = flatMap(effects, (effect) => {
    if (effect.permissionType !== 'FileAccess' || !effect.tree?.searches || effect.namesOnly) return [];
    const { resource: root, tree } = effect;
    const limits = [...rules.candidates(effect), ...remembered].filter(({ result }) => result !== 'Allowed');
    return [...limits.map(({ pattern }) => pattern), ...closed]
      .filter((pattern) => pattern.permissionType === 'FileAccess')
      .filter((pattern) => needsScan(pattern, effect))
      .flatMap((pattern) => {
        const project = projectAround(root, place);
        return (tree.searches ?? []).map((search) => ({ tree, query: { root, search, project, pattern } }));
      });
  });
  const matches = wanted.length > 0 ? await scanner.meets(wanted.map(({ query }) => query)) : [];
  for (const [at, { tree, query }] of wanted.entries()) {
    const key = JSON.stringify(query.pattern);
    tree.meets ??= new Map();
    if ((tree.meets.get(key) ?? 'no') === 'no') tree.meets.set(key, matches[at] ?? 'maybe');
  }
}
