import type { Answer, AskedEffect, RequestQuestion } from '../../shared/approval.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { Scope } from '../../shared/rule.ts';
import { redactorFor } from '../audit/redact.ts';
import { patternCovers } from '../chain/matching.ts';
import type { Machine } from '../effects/machine.ts';
import { parsePattern } from '../effects/patterns.ts';

/** A chosen scope is one that was offered, or a widening of the narrowest. A sensitive effect is allowed only as offered. */
function fits(machine: Machine, scope: Scope, effect: AskedEffect, allows: boolean): boolean {
  const [narrowest] = effect.scopes;
  if (!narrowest || narrowest.permissionType !== scope.permissionType) return false;
  if (
    !(['access', 'projectId', 'folder', 'outside'] as const).every(
      (field) => !scope[field] || scope[field] === narrowest[field],
    )
  )
    return false;
  const [chosen, needed] = [parsePattern(scope, true, machine), parsePattern(narrowest, true, machine)];
  const isWithinChosen = (offered: Scope) => patternCovers(chosen, parsePattern(offered, true, machine));
  if (scope.only) return effect.scopes.some(isWithinChosen);
  const mustBeWhole = scope.exact || (allows && effect.sensitive);
  return patternCovers(chosen, needed) && (!mustBeWhole || patternCovers(needed, chosen));
}

export function chooseScopes(machine: Machine, question: RequestQuestion, answer: Answer) {
  const allows = answer.result === 'Allowed';
  const open = question.effects.filter(
    ({ result, decidedBy }) => result === 'AskUser' && decidedBy.source !== 'command',
  );
  const memorable = answer.remember ? open.filter((effect) => !allows || effect.allowCanBeRemembered) : [];
  const chosen =
    (answer.remember && answer.scopes) ?? memorable.flatMap(({ scopes, suggested }) => scopes[suggested] ?? []);
  const scopes = [...new Map(chosen.map((scope) => [JSON.stringify(scope), scope])).values()];

  const namesOtherTool = ({ permissionType, resourcePrefix, exact, ...rest }: Scope) =>
    permissionType === 'Function' &&
    exact &&
    question.otherTools?.includes(resourcePrefix) &&
    !Object.values(rest).some(Boolean) &&
    memorable.some(({ resource }) => resource === question.tool);
  const stray = scopes.find(
    (scope) => !namesOtherTool(scope) && !memorable.some((effect) => fits(machine, scope, effect, allows)),
  );
  if (stray) throw invalid(msg('error.rules.strayScope', { prefix: stray.resourcePrefix }));
  const isCovered = (effect: AskedEffect) =>
    memorable.includes(effect) && scopes.some((scope) => fits(machine, scope, effect, allows));
  return { scopes, notRemembered: open.filter((effect) => !isCovered(effect)).map(({ resource }) => resource) };
}

/** Remembers an allow to search another machine's project, because the question says that it will be remembered. */
export function withRemoteSearchKept({ effects }: RequestQuestion, answer: Answer): Answer {
  const scopes = effects
    .filter(({ summary, allowCanBeRemembered }) => summary === 'searches_remote_project' && allowCanBeRemembered)
    .flatMap(({ scopes: [exact] }) => exact ?? []);
  const isKept = answer.result === 'Allowed' && !answer.remember && scopes.length > 0;
  return isKept ? { ...answer, remember: 'always', scopes } : answer;
}

export const redactorOf = ({ resource, effects }: RequestQuestion) =>
  redactorFor([resource, ...effects.map((effect) => effect.resource)]);

export const redactedScope = (scope: Scope, redact: (text: string) => string) => ({
  ...scope,
  resourcePrefix: redact(scope.resourcePrefix),
  folder: scope.folder && redact(scope.folder),
});

/** A rule is stored and exported unredacted, so a scope that holds a secret stays in memory. */
export const holdsSecret = ({ resourcePrefix, folder }: Scope, redact: (text: string) => string) =>
  [resourcePrefix, folder ?? ''].some((text) => redact(text) !== text);
