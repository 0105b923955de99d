import type { Opinion, Reason, Source } from '../../shared/decision.ts';
import { isImplied, leavesSandbox, needsNoPermission, type Effect } from '../../shared/effect.ts';
import { labelled } from '../../shared/messages/index.ts';
import type { Result } from '../../shared/permission.ts';
import { rememberedOpinions, ruleOpinions } from './clauses.ts';
import { packOpinions } from './packs/index.ts';
import { selfProtectionOpinion } from './self-protection.ts';
import type { Situation } from './situation.ts';
import { impliedNames } from './tool-names.ts';
import { toolPermissionOpinion } from './tool-permissions.ts';

export interface Verdict {
  effect: Effect;
  result: Result;
  reason: Reason;
  /** The index in `LINES` of the line that decided. */
  line: number;
  decidedBy: Opinion;
  opinions: Opinion[];
}

/** The first line with an opinion decides. A pack's AskUser counts as no opinion, so a rule may still allow. */
const LINES: readonly (readonly [Source, Result, Reason])[] = [
  ['authorize', 'Denied', 'error'],
  ['tool_permission', 'Denied', 'tool_permission'],
  ['self_protection', 'Denied', 'self_protection'],
  ['rule', 'Denied', 'rule'],
  ['remembered', 'Denied', 'remembered'],
  ['script', 'Denied', 'policy'],
  ['pack', 'Denied', 'policy'],

  ['rule', 'AskUser', 'needs_approval'],
  ['remembered', 'AskUser', 'needs_approval'],
  ['script', 'AskUser', 'needs_approval'],
  ['sensitivity', 'AskUser', 'needs_approval'],

  ['remembered', 'Allowed', 'remembered'],
  ['script', 'Allowed', 'policy'],
  ['pack', 'Allowed', 'policy'],
  ['rule', 'Allowed', 'rule'],
];

/** A confined command's explanation names the sandbox, in preference to an allow of one of its parts. */
export const CONFINED_LINE = LINES.findIndex(([, result]) => result === 'Allowed') - 0.5;

function lineIndexOf({ source, result }: Opinion): number {
  const index = LINES.findIndex((line) => line[0] === source && line[1] === result);
  return index === -1 ? Infinity : index;
}

const isAllowOf = (sources: Source[]) => (opinion: Opinion) =>
  opinion.result === 'Allowed' && sources.includes(opinion.source);

const isGiven = (opinion: Opinion | undefined) => opinion !== undefined;

const causeOfAsking = ({ onceOnly, opaque, sensitive }: Effect) =>
  (onceOnly ?? opaque ?? sensitive) ? undefined : 'scope';

function gatherOpinions(effect: Effect, situation: Situation, script: Opinion | undefined): Opinion[] {
  if (isImplied(effect))
    return [toolPermissionOpinion(effect, situation), ...ruleOpinions(effect, situation)].filter(isGiven);
  // Tool permissions skip a guessed effect, since they have already been checked for the command itself.
  const isGuess = effect.speculative && !effect.sensitive;
  const refusal = situation.refuse(effect);
  const clauses = [...rememberedOpinions(effect, situation), ...ruleOpinions(effect, situation)];
  // An allow matches a sensitive effect only if it names it exactly, so any allow in `clauses` does.
  const needsPerson =
    effect.onceOnly ||
    effect.opaque ||
    situation.needsPerson?.(effect) ||
    (effect.sensitive && !clauses.some(isAllowOf(['rule', 'remembered'])));
  const opinions: Opinion[] = [];
  const add = (opinion: Opinion | undefined) => opinion && opinions.push(opinion);
  if (refusal) add({ source: 'authorize', result: 'Denied', id: refusal.reason, ...labelled(refusal.detail) });
  if (!isGuess) add(toolPermissionOpinion(effect, situation));
  add(selfProtectionOpinion(effect, situation.own));
  if (needsPerson) add({ source: 'sensitivity', result: 'AskUser', id: causeOfAsking(effect) });
  clauses.forEach(add);
  if (script?.result !== 'Allowed' || !(situation.distrusted || leavesSandbox(effect))) add(script);
  if (!leavesSandbox(effect)) packOpinions(effect, situation).forEach(add);
  return opinions;
}

/** A pack's allow of a reader or a file command does not cover its reads, which are judged separately. */
function coversItsReads({ effect, result, opinions }: Verdict): boolean {
  if (effect.permissionType !== 'CommandLine') return false;
  if (result !== 'Allowed' || effect.nature === 'task' || effect.nature === 'other') return true;
  return opinions.some(isAllowOf(['rule', 'remembered', 'script']));
}

function judge(
  effect: Effect,
  situation: Situation,
  script: Opinion | undefined,
  command: Verdict | undefined,
): Verdict {
  const opinions = gatherOpinions(effect, situation, script);
  const { isCurator } = situation.agent;
  let line = LINES.length;
  let decidedBy: Opinion | undefined;
  for (const opinion of opinions) {
    const index = lineIndexOf(opinion);
    if (index < line) [line, decidedBy] = [index, opinion];
  }
  const deciding = decidedBy && LINES[line];
  if (deciding && decidedBy) {
    const [source, result, reason] = deciding;
    return {
      effect,
      opinions,
      decidedBy,
      line,
      result: result === 'AskUser' && !isCurator ? 'Denied' : result,
      reason: source === 'authorize' ? (decidedBy.id as Reason) : reason,
    };
  }
  if (effect.access === 'read' && command && coversItsReads(command)) {
    const { result, reason } = command;
    return { effect, opinions, line: LINES.length + 1, result, reason, decidedBy: { source: 'command', result } };
  }
  const [result, reason] = isCurator ? (['AskUser', 'needs_approval'] as const) : (['Denied', 'default_deny'] as const);
  return { effect, opinions, line: LINES.length, result, reason, decidedBy: { source: 'default', result } };
}

/** A verdict for each effect that needs one. A command comes before the effects that it has. */
export function judgeEffects(
  effects: readonly Effect[],
  situation: Situation,
  script?: ReadonlyMap<Effect, Opinion>,
): Verdict[] {
  const verdicts = new Map<Effect, Verdict>();
  for (const effect of situation.tool ? [...effects, ...impliedNames(situation.tool)] : effects) {
    const verdict = judge(effect, situation, script?.get(effect), effect.via && verdicts.get(effect.via));
    const isObjectedTo = verdict.line < LINES.length && verdict.result !== 'Allowed';
    if (!needsNoPermission(effect) || isObjectedTo) verdicts.set(effect, verdict);
  }
  return [...verdicts.values()];
}

const STRICTNESS: Record<Result, number> = { Allowed: 0, AskUser: 1, Denied: 2 };

/** The strictest verdict, and among equals the one from the earliest line. */
export function strictest(verdicts: readonly Verdict[]): Verdict | undefined {
  let found: Verdict | undefined;
  for (const each of verdicts) {
    if (!found || (STRICTNESS[each.result] - STRICTNESS[found.result] || found.line - each.line) > 0) found = each;
  }
  return found;
}
