import { AssentError, invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { DeletedRule, NewRule, PlacedRule } from '../../shared/rule-review.ts';
import { inputOf, type Rule, type RuleInput } from '../../shared/rule.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import { overlaps } from '../chain/matching.ts';
import { breadthOf } from '../chain/rule-review/breadth.ts';
import type { Clause } from '../chain/situation.ts';
import { realPath } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import { getAgent, listAgents } from '../store/agents.ts';
import { getProject, listProjects } from '../store/projects.ts';
import { deleteRule, getRule, insertRule, listRules, moveRule, ruleIds, updateRule } from '../store/rules.ts';
import { pickNamed } from '../../shared/named.ts';
import { assertFieldsFit, clauseOf } from './clause.ts';
import { typedRule } from './typed-rule.ts';

const SHORTEST_ID = 6;

/**
 * Refuses a rule that could never match. An allowed path has its links resolved, unless it is unchanged from `old`,
 * since an agent may have put a link there meanwhile.
 */
export function checkedRule(source: FactSource, companyId: string, input: RuleInput, old?: Rule): RuleInput {
  if (input.beingId) getAgent(source.store, companyId, input.beingId);
  if (input.projectId) getProject(source.store, companyId, input.projectId);
  assertFieldsFit(input);

  const machine = machineOf(source, input.beingId);
  const { pattern } = clauseOf({ ...input, id: '' }, machine);
  if (old?.result === 'Allowed' && old.resourcePrefix === input.resourcePrefix) return input;
  if (input.result !== 'Allowed' || pattern.permissionType !== 'FileAccess') return input;
  const [path = '/'] = 'paths' in pattern ? pattern.paths : pattern.folders;
  const real = realPath(path, machine.disk);
  if (real === path) return input;
  if ('paths' in pattern) return { ...input, resourcePrefix: real, wildcards: false };
  // A wildcard in the name of a link's target would widen the rule.
  return /[*?]/.test(real) ? input : { ...input, resourcePrefix: pattern.glob.reduce(joinPath, real) };
}

/**
 * The first allow that a new deny or ask overlaps, and so must go above. An edit that keeps a deny's subject keeps its
 * place, since the allows above it are then the person's own exceptions.
 */
export function allowToPlaceAbove(
  source: FactSource,
  rules: readonly Rule[],
  input: RuleInput,
  old?: Rule,
  parsed?: ReadonlyMap<string, Clause>,
): Rule | undefined {
  const keepsSubject = old?.permissionType === input.permissionType && old.resourcePrefix === input.resourcePrefix;
  if (input.result === 'Allowed' || (keepsSubject && old.result !== 'Allowed')) return undefined;
  const machine = machineOf(source, input.beingId);
  const deny = clauseOf({ ...input, id: '' }, machine);
  const isInTheWay = (rule: Rule) =>
    rule.result === 'Allowed' &&
    rule.permissionType === input.permissionType &&
    overlaps(
      (machine.isLocal && parsed?.get(rule.id)) || clauseOf(rule, machineOf(source, input.beingId ?? rule.beingId)),
      deny,
    );
  const first = rules.find((rule) => rule.id === old?.id || isInTheWay(rule));
  return first?.id === old?.id ? undefined : first;
}

/** Saves a rule that a person made in the dialog or the editor, where it will take effect. */
export function placeRule(source: FactSource, companyId: string, input: RuleInput): Rule {
  const checked = checkedRule(source, companyId, input);
  const above =
    checked.result === 'Allowed' ? undefined : allowToPlaceAbove(source, listRules(source.store, companyId), checked);
  return insertRule(source.store, companyId, checked, above?.id);
}

export function addRule(source: FactSource, companyId: string, { agent, project, ...input }: NewRule): PlacedRule {
  const { store } = source;
  const agentId = agent ? pickNamed(listAgents(store, companyId), agent, 'agent').id : input.beingId;
  const projectId = project ? pickNamed(listProjects(store, companyId), project, 'project').id : input.projectId;
  const rule = placeRule(source, companyId, typedRule({ ...input, beingId: agentId, projectId }));
  const machine = machineOf(source, agentId);
  const broad = breadthOf(clauseOf(rule, machine), machine.home);
  return { rule, position: ruleIds(store, companyId).indexOf(rule.id) + 1, broad };
}

/** The rule with this id, or the only one whose id begins so. */
export function findRule(source: FactSource, companyId: string, id: string): Rule {
  const fitting = id.length < SHORTEST_ID ? [] : ruleIds(source.store, companyId).filter((each) => each.startsWith(id));
  if (fitting.length > 1) throw invalid(msg('error.rules.ambiguousId', { id }));
  if (!fitting[0]) throw new AssentError('not_found', msg('error.rules.unknownId', { id }));
  return getRule(source.store, companyId, fitting[0]);
}

export function editRule(source: FactSource, companyId: string, old: Rule, changes: Partial<RuleInput>): Rule {
  const edited = { ...inputOf(old), ...changes };
  // Even a rule that can no longer be read can be switched off.
  if (changes.enabled === false && Object.keys(changes).length === 1)
    return updateRule(source.store, companyId, old.id, edited);
  const checked = checkedRule(source, companyId, typedRule(edited, old), old);
  const above = allowToPlaceAbove(source, listRules(source.store, companyId), checked, old);
  if (above) moveRule(source.store, companyId, old.id, above.id);
  return updateRule(source.store, companyId, old.id, checked);
}

/** Positions count from 1; one past the end is the end. */
export function moveRuleTo({ store }: FactSource, companyId: string, rule: Rule, position: number): PlacedRule {
  const others = ruleIds(store, companyId).filter((id) => id !== rule.id);
  moveRule(store, companyId, rule.id, others[position - 1]);
  return { rule, position: Math.min(position, others.length + 1) };
}

export function removeRule({ store }: FactSource, companyId: string, rule: Rule): DeletedRule {
  const ids = ruleIds(store, companyId);
  const position = ids.indexOf(rule.id) + 1;
  deleteRule(store, companyId, rule.id);
  return { rule, position, nextId: ids[position] };
}

/** Puts a deleted rule back above the one that followed it, or else at its old position, with its id and counts. */
export function restoreRule(source: FactSource, companyId: string, { rule, position, nextId }: DeletedRule): Rule {
  const ids = ruleIds(source.store, companyId);
  if (ids.includes(rule.id)) throw new AssentError('conflict', msg('error.rules.alreadyRestored'));
  const beforeId = nextId && ids.includes(nextId) ? nextId : ids[position - 1];
  return insertRule(source.store, companyId, checkedRule(source, companyId, inputOf(rule), rule), beforeId, rule);
}
