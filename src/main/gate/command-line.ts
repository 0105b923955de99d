// Decides whether a command line runs in the sandbox, and which of its effects then need no question.
import type { Confinement, OutsideCause } from '../../shared/confinement.ts';
import type { Effect } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Attempt } from '../../shared/request.ts';
import { judgeEffects, type Verdict } from '../chain/chain.ts';
import { projectHolding, rootsOf, type Situation } from '../chain/situation.ts';
import { suggestLocalWork } from '../effects/actions/local-git.ts';
import type { Place } from '../effects/place.ts';
import { askedFor } from '../sandbox/asking.ts';
import { leaveToSandbox, placeLine } from '../sandbox/placement.ts';
import type { RunScope } from '../sandbox/profile.ts';
import { requestedEffects } from '../sandbox/requests.ts';

export interface LineFacts {
  attempt: Attempt;
  /** The agent's own description of the call. */
  claim?: string;
  obstacle?: OutsideCause;
  scope?: RunScope;
  place: Place;
}

/** The folders that a command from this situation would be confined to. */
export function sandboxRoots({ project, cwd }: Pick<Situation, 'project' | 'cwd'>, scope?: RunScope): string[] {
  const roots = [...(project ? rootsOf(project) : []), ...(scope?.folders ?? [])];
  return cwd !== undefined && roots.some((root) => isWithin(cwd, root)) ? roots : [];
}

/** Returns where the line runs, and its effects with those that a confined line asks the sandbox for. */
export function prepareLine(
  effects: Effect[],
  situation: Situation,
  facts: LineFacts,
): { confinement: Confinement; effects: Effect[] } {
  const { attempt, obstacle, scope, place } = facts;
  const { projects, rules, remembered, cwd = '' } = situation;
  const roots = sandboxRoots(situation, scope);
  const claim = obstacle
    ? undefined
    : (askedFor(attempt.resource).outside ?? (attempt.leavesSandbox ? (facts.claim ?? '') : undefined));
  const isScratch = (path: string) => place.machine.scratch.includes(path) || place.isScratch(path);
  const isInProject = (path: string) => projectHolding(path, projects) !== undefined;
  const confinement = placeLine(effects, { line: attempt.resource, obstacle, roots, isScratch, claim, isInProject });
  if (confinement.cause === 'needs_outside') suggestLocalWork(effects);
  if (!confinement.isConfined) return { confinement, effects };

  const root = roots.findLast((each) => isWithin(cwd, each)) ?? cwd;
  const { asked, earlier } = requestedEffects(
    attempt.resource,
    effects,
    () => [...rules.all, ...remembered],
    root,
    place,
  );
  const stillGiven = earlier.filter((group) =>
    judgeEffects(group, situation).every(({ result }) => result === 'Allowed'),
  );
  return { confinement, effects: [...effects, ...asked, ...stillGiven.flat()] };
}

/** Allows confined work without a question only if it has a checkpoint and the policy lets agents work in projects. */
export function withSandbox(verdicts: Verdict[], { packs, places, projects }: Situation, isRecorded: boolean) {
  const holdsScratch = (folder: string) =>
    !projectHolding(folder, projects) &&
    places.scratch.some((each) => isWithin(folder, each) || isWithin(each, folder));
  return isRecorded && packs.has('project-files') ? leaveToSandbox(verdicts, holdsScratch) : verdicts;
}

/** For commands that a call runs on the side, such as a skill's: their project code leaves the sandbox. */
export function markAsOutside(effects: Effect[], situation: Situation, facts: LineFacts): void {
  prepareLine(effects, situation, { ...facts, attempt: { ...facts.attempt, leavesSandbox: true } });
}
