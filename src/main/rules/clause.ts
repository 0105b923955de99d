import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { Rule, RuleInput } from '../../shared/rule.ts';
import type { Clause } from '../chain/situation.ts';
import type { Machine } from '../effects/machine.ts';
import { folderPath, parsePattern } from '../effects/patterns.ts';

type ClauseSource = Pick<Rule, 'id' | 'permissionType' | 'resourcePrefix' | 'result'> & Partial<Rule>;

export const clauseOf = (rule: ClauseSource, machine: Machine): Clause => ({
  id: rule.id,
  label: rule.description || rule.resourcePrefix,
  pattern: parsePattern(rule, rule.result === 'Allowed', machine),
  result: rule.result,
  access: rule.access,
  exact: rule.exact,
  outside: rule.outside,
  projectId: rule.projectId,
  folder: rule.folder && folderPath(rule.folder, machine.home),
  agentId: rule.beingId,
  coversCurators: rule.coversCurators ?? false,
  expiresAt: rule.expiresAt ? Date.parse(rule.expiresAt) : undefined,
});

export function assertFieldsFit({ permissionType, folder, access }: RuleInput) {
  if (folder && permissionType !== 'CommandLine') throw invalid(msg('error.rules.folderNeedsCommand'));
  if (access && permissionType === 'CommandLine') throw invalid(msg('error.rules.commandTakesNoAccess'));
}
