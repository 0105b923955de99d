// Which rules a scan may propose. Nobody vetted the past calls, so only rules that send nothing and run no unknown code.
import type { Effect, RunEffect } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import type { RuleInput, Scope } from '../../shared/rule.ts';
import { redact } from '../audit/redact.ts';
import { breadthOf } from '../chain/rule-review/breadth.ts';
import { askedEffect } from '../chain/suggestions.ts';
import { WEB_SEARCH } from '../clients/tool-requests.ts';
import { repositoryAround, type Machine } from '../effects/machine.ts';
import type { Chain } from '../gate/judgement.ts';
import { clauseOf } from '../rules/clause.ts';

function isSafeCommand({ runsProjectCode, sends, needsOutside, nature }: RunEffect, { only, projectId }: Scope) {
  if (runsProjectCode || sends) return false;
  // In a project, what a fixed tool such as `git commit` changes can be undone.
  return only === 'reading' || nature === 'reads' || (!needsOutside && Boolean(projectId));
}

function isSafe(effect: Effect, scope: Scope, { home, disk }: Machine): boolean {
  if (effect.sensitive || scope.outside) return false;
  switch (effect.permissionType) {
    case 'CommandLine':
      return isSafeCommand(effect, scope);
    case 'FileAccess': {
      // Any other folder at home may hold private papers.
      const isCode = repositoryAround(effect.resource, disk) === scope.resourcePrefix;
      return effect.access === 'read' && (isCode || !isWithin(effect.resource, home));
    }
    default:
      return effect.permissionType === 'NetworkAccess' ? effect.access === 'read' : effect.resource === WEB_SEARCH;
  }
}

/** The rule that the dialog would suggest, where one safe rule answers the whole question. */
export function safeRuleFor({ verdicts, situation, machine }: Chain): RuleInput | undefined {
  const scopes = verdicts
    .filter(({ result, decidedBy }) => result === 'AskUser' && decidedBy.source !== 'command')
    .map((verdict) => {
      const asked = askedEffect(verdict, situation, (path) => repositoryAround(path, machine.disk));
      const scope = asked.allowCanBeRemembered ? asked.scopes[asked.suggested] : undefined;
      return scope && isSafe(verdict.effect, scope, machine) ? scope : undefined;
    });
  const [scope] = scopes;
  if (!scope || scopes.some((other) => JSON.stringify(other) !== JSON.stringify(scope))) return undefined;
  const rule: RuleInput = {
    ...scope,
    result: 'Allowed',
    coversCurators: true,
    beingId: situation.agent.id || undefined,
  };
  const holdsSecret = redact(rule.resourcePrefix) !== rule.resourcePrefix;
  return holdsSecret || breadthOf(clauseOf({ ...rule, id: '' }, machine), machine.home) ? undefined : rule;
}
