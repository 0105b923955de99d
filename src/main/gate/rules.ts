import { invalid } from '../../shared/errors.ts';
import type { Rule, RuleInput } from '../../shared/rule.ts';
import { overlaps } from '../chain/matching.ts';
import { realPath } from '../effects/machine.ts';
import { getAgent } from '../store/agents.ts';
import { getProject } from '../store/projects.ts';
import { insertRule, listRules } from '../store/rules.ts';
import type { Gate } from './gate.ts';
import { clauseOf } from './snapshots.ts';

/** Refuses a rule that could never match. An allowed path is pinned to where its links lead today. */
export function checkedRule(gate: Gate, companyId: string, input: RuleInput): RuleInput {
  if (input.beingId) getAgent(gate.store, companyId, input.beingId);
  if (input.projectId) getProject(gate.store, companyId, input.projectId);
  if (input.folder && input.permissionType !== 'CommandLine') throw invalid('Only a CommandLine rule takes a folder.');
  if (input.access && input.permissionType === 'CommandLine') throw invalid('A CommandLine rule takes no access.');

  const { pattern } = clauseOf({ ...input, id: '' }, gate.machine);
  const [path] = 'paths' in pattern && input.result === 'Allowed' ? pattern.paths : [];
  const real = path && realPath(path, gate.machine.disk);
  return real && real !== path ? { ...input, resourcePrefix: real } : input;
}

/** The first allow that a new deny or ask overlaps, and so must go above. */
export function firstOverlappedAllow(gate: Gate, companyId: string, input: RuleInput): Rule | undefined {
  if (input.result === 'Allowed') return undefined;
  const deny = clauseOf({ ...input, id: '' }, gate.machine);
  return listRules(gate.store, companyId).find(
    (rule) => rule.result === 'Allowed' && overlaps(clauseOf(rule, gate.machine), deny),
  );
}

/** Saves a rule that a person made in the dialog or the editor, where it will take effect. */
export function placeRule(gate: Gate, companyId: string, input: RuleInput): Rule {
  const checked = checkedRule(gate, companyId, input);
  return insertRule(gate.store, companyId, checked, firstOverlappedAllow(gate, companyId, checked)?.id);
}
