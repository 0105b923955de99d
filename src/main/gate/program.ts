// Judges a program with no hook that is to run confined as a whole. It never runs outside the sandbox.
import { whyOutside } from '../../shared/confinement-words.ts';
import type { Confinement } from '../../shared/confinement.ts';
import { denial, type Decision } from '../../shared/decision.ts';
import type { NameEffect, RunEffect } from '../../shared/effect.ts';
import { giftName, type Gift } from '../../shared/gifts.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import { isWithin } from '../../shared/paths.ts';
import type { ProgramRequest } from '../../shared/request.ts';
import { CONFINED_LINE, judgeEffects, type Verdict } from '../chain/chain.ts';
import { decisionOf } from '../chain/explain.ts';
import { rootHolding } from '../chain/situation.ts';
import { pathEffects } from '../effects/files.ts';
import { repositoryAround } from '../effects/machine.ts';
import type { Place } from '../effects/place.ts';
import { notUnderstood } from '../effects/run-effect.ts';
import { sandboxRoots } from './command-line.ts';
import type { Chain } from './judgement.ts';

export interface ProgramFacts {
  command: string;
  program: ProgramRequest;
  obstacle?: Confinement['cause'];
  /** Whether its checkpoint was made, or has not been tried yet. */
  isRecorded: boolean;
  place: Place;
}

const isDeny = ({ decidedBy }: Verdict) => decidedBy.result === 'Denied' && decidedBy.source !== 'default';

function obstacleTo({ situation, scope }: Chain, { program, obstacle }: ProgramFacts): Message | undefined {
  if (obstacle) return whyOutside(obstacle);
  if (program.kind === 'server') return undefined;
  const { cwd = '' } = situation;
  const roots = scope?.readsOnlyThese ? scope.folders : sandboxRoots(situation, scope);
  if (roots.some((root) => isWithin(cwd, root))) return undefined;
  return scope ? msg('confinement.outsideScope') : whyOutside('no_project');
}

/** Without a checkpoint, the person decides whether it runs. */
function programVerdict({ situation }: Chain, { command, isRecorded }: ProgramFacts): Verdict {
  const summary = isRecorded ? 'runs_confined' : 'runs_unrecorded';
  const effect: RunEffect = { ...notUnderstood(command, situation.cwd), summary };
  const asked = situation.agent.isCurator ? 'AskUser' : 'Denied';
  const decidedBy = isRecorded
    ? ({ source: 'sandbox', result: 'Allowed' } as const)
    : ({ source: 'default', result: asked } as const);
  const reason = isRecorded ? 'confined' : 'needs_approval';
  return { effect, result: decidedBy.result, reason, line: CONFINED_LINE, decidedBy, opinions: [decidedBy] };
}

/** A path or variable given to the program needs an answer, or a rule that names it. Denies and scopes still apply. */
function giftVerdicts(gift: Gift, isRoot: boolean, { situation }: Chain, facts: ProgramFacts): Verdict[] {
  const files = 'path' in gift ? pathEffects(gift.path, { access: gift.access }, facts.place) : [];
  const effect: NameEffect = {
    permissionType: 'Function',
    resource: giftName(gift, facts.command),
    summary: 'gets_more',
    sensitive: 'variable' in gift ? 'secret' : (files.find(({ sensitive }) => sensitive)?.sensitive ?? 'runs_program'),
    isRequested: true,
    // A root keeps the limits of a project: its level, and the files that are too large for a checkpoint.
    gives: isRoot ? undefined : gift,
  };
  // Skip the scope for this effect, which it would treat as a tool call. The scope checks the path's own effect.
  const judged = judgeEffects([effect], situation.distrusted ? situation : { ...situation, refuse: () => undefined });
  const given = { source: 'command', result: 'Allowed' } as const;
  return [
    ...judgeEffects(files, situation).filter(isDeny),
    ...judged.map((verdict): Verdict =>
      facts.program.kind === 'run' && verdict.decidedBy.source === 'sensitivity'
        ? { ...verdict, result: 'Allowed', reason: 'answered', line: Infinity, decidedBy: given, opinions: [given] }
        : verdict,
    ),
  ];
}

/** `line` is the judgement of the same words as a shell line. Of that, only the denies count. */
export function judgeProgram(line: Chain, facts: ProgramFacts): { decision: Decision; chain?: Chain } {
  const why = obstacleTo(line, facts);
  if (why) return { decision: denial('sandbox', 'error', msg('confinement.notStarted', { why })) };

  const { situation, machine } = line;
  const { kind, gifts } = facts.program;
  const rootOf = (path: string) =>
    rootHolding(path, situation.projects) ??
    line.scope?.folders.find((folder) => isWithin(path, folder)) ??
    (repositoryAround(path, machine.disk) === path ? path : undefined);
  const writtenFolder = (gift: Gift) =>
    'path' in gift && gift.access === 'write' && machine.disk.kind(gift.path) === 'folder' ? [gift.path] : [];
  const written = gifts.flatMap((gift) => ('path' in gift && gift.access === 'write' ? gift.path : []));

  // A server gets only what it is given, wherever its client happens to start it.
  const folders = kind === 'server' ? gifts.flatMap(writtenFolder).filter(rootOf) : [];
  const scope =
    kind === 'server' ? { folders, readsOnlyThese: true, network: line.scope?.network ?? true } : line.scope;
  const changed = kind === 'server' ? written : [situation.cwd ?? '', ...written];
  const roots = [...new Set(changed.flatMap((path) => rootOf(path) ?? []))];

  const verdicts = [
    programVerdict(line, facts),
    // Ignore the scope's refusals of single effects, since the sandbox enforces the scope.
    ...line.verdicts.filter((verdict) => isDeny(verdict) && verdict.decidedBy.source !== 'authorize'),
    ...gifts.flatMap((gift) =>
      giftVerdicts(
        gift,
        writtenFolder(gift).some((path) => folders.includes(path)),
        line,
        facts,
      ),
    ),
  ];
  const confinement = { isConfined: true };
  const plan = { roots: roots.map((root) => ({ root })), writes: [] };
  return {
    decision: { ...decisionOf(verdicts), confinement },
    chain: { ...line, effects: verdicts.map(({ effect }) => effect), verdicts, scope, confinement, plan },
  };
}
