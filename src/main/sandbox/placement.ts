// Decides whether a command line runs in the sandbox, and what that changes about its verdicts.
import type { Confinement, OutsideCause } from '../../shared/confinement.ts';
import { leavesSandbox, type Effect, type RunEffect } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import { CONFINED_LINE, type Verdict } from '../chain/chain.ts';
import { stopsOwnJob } from './own-jobs.ts';

export interface Surroundings {
  /** The line as it was written. */
  line: string;
  /** Why nothing of this caller's can be confined, if so. */
  obstacle?: OutsideCause;
  /** The folders that the sandbox would work in. Empty where the request is made outside every project. */
  roots: readonly string[];
  isScratch: (path: string) => boolean;
  /** The model's reason for asking to run outside, if it asks. */
  claim?: string;
  isInProject: (path: string) => boolean;
}

export const commandsIn = (effects: readonly Effect[]) =>
  effects.filter((effect): effect is RunEffect => effect.permissionType === 'CommandLine');

/** A reader or a file command names what it touches, so it can be confined wherever it runs. */
const worksElsewhere = ({ cwd, nature }: RunEffect, { roots, isScratch }: Surroundings) =>
  cwd !== undefined &&
  (nature === 'task' || nature === 'other') &&
  !isScratch(cwd) &&
  !roots.some((root) => isWithin(cwd, root));

/** Returns where the line runs, and marks the commands that take it outside or that leave the sandbox with it. */
export function placeLine(effects: readonly Effect[], around: Surroundings): Confinement {
  const { line, obstacle, roots, claim, isInProject } = around;
  if (obstacle) return { isConfined: false, cause: obstacle };

  const commands = commandsIn(effects);
  const needing = commands.filter(({ needsOutside }) => needsOutside);
  const elsewhere = commands.filter((command) => worksElsewhere(command, around));
  const causes: [OutsideCause, holds: boolean][] = [
    ['no_project', roots.length === 0],
    ['asked', claim !== undefined],
    ['needs_outside', needing.some((command) => !stopsOwnJob(command, line))],
    ['other_folder', elsewhere.length > 0],
  ];
  const [cause] = causes.find(([, holds]) => holds) ?? [];
  if (!cause) return { isConfined: true };

  const culprits = cause === 'needs_outside' ? needing : cause === 'other_folder' ? elsewhere : [];
  // A command outside every project is never confined, so it does not count as leaving the sandbox.
  const wouldBeConfined = ({ cwd }: RunEffect) => roots.length > 0 || (cwd !== undefined && isInProject(cwd));
  for (const command of commands) {
    if (culprits.includes(command)) command.takesLineOutside = true;
    if (command.runsProjectCode && wouldBeConfined(command)) command.leavesSandbox = true;
  }
  return { isConfined: false, cause, claim: claim || undefined };
}

export const mayMeetSecret = ({ summary }: Effect) => summary === 'meets_secret' || summary === 'searches_too_much';

/** Whether the sandbox bounds an effect that would otherwise be a question. */
function isBounded({ effect, result, decidedBy: { source } }: Verdict): boolean {
  const isInlineCode = effect.permissionType === 'CommandLine' && effect.runsItsInput;
  if (result !== 'AskUser' || (effect.onceOnly && !isInlineCode) || effect.isRequested) return false;
  if (source !== 'default' && source !== 'command' && source !== 'sensitivity') return false;
  // The sandbox hides a secret file that a search would read without naming it.
  if (mayMeetSecret(effect)) return true;
  return effect.sensitive === undefined || effect.sensitive === 'runs_program';
}

const namesAPlace = (effect: Effect) =>
  effect.permissionType !== 'CommandLine' && !effect.opaque && !mayMeetSecret(effect);

function allowedBySandbox(verdict: Verdict): Verdict {
  const decidedBy = { source: 'sandbox', result: 'Allowed' } as const;
  const opinions = [...verdict.opinions.filter(({ source }) => source !== 'sensitivity'), decidedBy];
  return { ...verdict, result: 'Allowed', reason: 'confined', line: CONFINED_LINE, decidedBy, opinions };
}

/**
 * Allows what the sandbox bounds. Such an effect gets nothing beyond the sandbox's own limits, so if the person is
 * asked anyway, the paths and hosts that the line names stay in the question.
 */
export function leaveToSandbox(verdicts: readonly Verdict[], holdsScratch: (folder: string) => boolean): Verdict[] {
  // The sandbox does not look through temporary folders, so it cannot hide a secret that the scan missed there.
  const mayMissSecret = verdicts.some(
    ({ effect }) => effect.permissionType === 'FileAccess' && effect.isUnchecked && holdsScratch(effect.resource),
  );
  const isLeft = (verdict: Verdict) =>
    isBounded(verdict) && !(mayMissSecret && verdict.effect.summary === 'searches_too_much');
  const asksAnyway = verdicts.some((verdict) => verdict.result === 'AskUser' && !isLeft(verdict));
  return verdicts.map((verdict) => {
    if (!isLeft(verdict) || (asksAnyway && namesAPlace(verdict.effect))) return verdict;
    return allowedBySandbox(verdict);
  });
}

/** For a line outside the sandbox: allows stopping what the session started inside it. */
export const allowOwnProcesses = (verdicts: readonly Verdict[]) =>
  verdicts.map((verdict) =>
    verdict.effect.summary === 'stops_own_processes' &&
    verdict.decidedBy.source === 'default' &&
    isBounded(verdict) &&
    !leavesSandbox(verdict.effect)
      ? allowedBySandbox(verdict)
      : verdict,
  );
