import { AssentError, invalid } from '../../shared/errors.ts';
import type { DeletedRule, NewRule, PlacedRule } from '../../shared/rule-review.ts';
import { inputOf, type Rule, type RuleInput } from '../../shared/rule.ts';
import { machineOf } from '../access/machines.ts';
import { overlaps } from '../chain/matching.ts';
import { breadthOf } from '../chain/rule-review/breadth.ts';
import type { Clause } from '../chain/situation.ts';
import { realPath } from '../effects/machine.ts';
import { getAgent, listAgents } from '../store/agents.ts';
import { getProject, listProjects } from '../store/projects.ts';
import { deleteRule, getRule, insertRule, listRules, moveRule, ruleIds, updateRule } from '../store/rules.ts';
import type { Gate } from '../gate/gate.ts';
import { pickNamed } from '../gate/named.ts';
import { clauseOf } from '../gate/snapshots.ts';

const SHORTEST_ID = 6;

/**
 * Refuses a rule that could never match. An allowed path is pinned to where its links lead today, unless it is `old`'s
 * own: an agent may have put a link there since.
 */
export function checkedRule(gate: Gate, companyId: string, input: RuleInput, old?: Rule): RuleInput {
  if (input.beingId) getAgent(gate.store, companyId, input.beingId);
  if (input.projectId) getProject(gate.store, companyId, input.projectId);
  if (input.folder && input.permissionType !== 'CommandLine') throw invalid('Only a CommandLine rule takes a folder.');
  if (input.access && input.permissionType === 'CommandLine') throw invalid('A CommandLine rule takes no access.');

  const machine = machineOf(gate, input.beingId);
  const { pattern } = clauseOf({ ...input, id: '' }, machine);
  if (old?.result === 'Allowed' && old.resourcePrefix === input.resourcePrefix) return input;
  const [path] = 'paths' in pattern && input.result === 'Allowed' ? pattern.paths : [];
  const real = path && realPath(path, machine.disk);
  return real && real !== path ? { ...input, resourcePrefix: real } : input;
}

/**
 * The first allow that a new deny or ask overlaps, and so must go above. An edit that keeps a deny's subject keeps its
 * place, since the allows above it are then the person's own exceptions.
 */
export function allowToOvertake(
  gate: Gate,
  rules: readonly Rule[],
  input: RuleInput,
  old?: Rule,
  parsed?: ReadonlyMap<string, Clause>,
): Rule | undefined {
  const keepsSubject = old?.permissionType === input.permissionType && old.resourcePrefix === input.resourcePrefix;
  if (input.result === 'Allowed' || (keepsSubject && old.result !== 'Allowed')) return undefined;
  const machine = machineOf(gate, input.beingId);
  const deny = clauseOf({ ...input, id: '' }, machine);
  const isInTheWay = (rule: Rule) =>
    rule.result === 'Allowed' &&
    rule.permissionType === input.permissionType &&
    overlaps(
      (machine.isLocal && parsed?.get(rule.id)) || clauseOf(rule, machineOf(gate, input.beingId ?? rule.beingId)),
      deny,
    );
  const first = rules.find((rule) => rule.id === old?.id || isInTheWay(rule));
  return first?.id === old?.id ? undefined : first;
}

/** Saves a rule that a person made in the dialog or the editor, where it will take effect. */
export function placeRule(gate: Gate, companyId: string, input: RuleInput): Rule {
  const checked = checkedRule(gate, companyId, input);
  const above =
    checked.result === 'Allowed' ? undefined : allowToOvertake(gate, listRules(gate.store, companyId), checked);
  return insertRule(gate.store, companyId, checked, above?.id);
}

export function addRule(gate: Gate, companyId: string, { agent, project, ...input }: NewRule): PlacedRule {
  const { store } = gate;
  const beingId = agent ? pickNamed(listAgents(store, companyId), agent, 'agent').id : input.beingId;
  const projectId = project ? pickNamed(listProjects(store, companyId), project, 'project').id : input.projectId;
  const rule = placeRule(gate, companyId, { ...input, beingId, projectId });
  const machine = machineOf(gate, beingId);
  const broad = breadthOf(clauseOf(rule, machine), machine.home);
  return { rule, position: ruleIds(store, companyId).indexOf(rule.id) + 1, broad };
}

/** The rule with this id, or the only one whose id begins so. */
export function findRule(gate: Gate, companyId: string, id: string): Rule {
  const fitting = id.length < SHORTEST_ID ? [] : ruleIds(gate.store, companyId).filter((each) => each.startsWith(id));
  if (fitting.length > 1) throw invalid(`More than one rule's id begins with "${id}". Give more of it.`);
  if (!fitting[0]) throw new AssentError('not_found', `No rule has the id "${id}".`);
  return getRule(gate.store, companyId, fitting[0]);
}

export function editRule(gate: Gate, companyId: string, old: Rule, changes: Partial<RuleInput>): Rule {
  const edited = { ...inputOf(old), ...changes };
  // Even a rule that can no longer be read can be switched off.
  if (changes.enabled === false && Object.keys(changes).length === 1)
    return updateRule(gate.store, companyId, old.id, edited);
  const checked = checkedRule(gate, companyId, edited, old);
  const above = allowToOvertake(gate, listRules(gate.store, companyId), checked, old);
  if (above) moveRule(gate.store, companyId, old.id, above.id);
  return updateRule(gate.store, companyId, old.id, checked);
}

/** Positions count from 1; one past the end is the end. */
export function moveRuleTo({ store }: Gate, companyId: string, rule: Rule, position: number): PlacedRule {
  const others = ruleIds(store, companyId).filter((id) => id !== rule.id);
  moveRule(store, companyId, rule.id, others[position - 1]);
  return { rule, position: Math.min(position, others.length + 1) };
}

export function removeRule({ store }: Gate, companyId: string, rule: Rule): DeletedRule {
  const ids = ruleIds(store, companyId);
  const position = ids.indexOf(rule.id) + 1;
  deleteRule(store, companyId, rule.id);
  return { rule, position, nextId: ids[position] };
}

/** Puts a deleted rule back above the one that followed it, or else at its old position, with its id and counts. */
export function restoreRule(gate: Gate, companyId: string, { rule, position, nextId }: DeletedRule): Rule {
  const ids = ruleIds(gate.store, companyId);
  if (ids.includes(rule.id)) throw new AssentError('conflict', 'That rule is already back.');
  const beforeId = nextId && ids.includes(nextId) ? nextId : ids[position - 1];
  return insertRule(gate.store, companyId, checkedRule(gate, companyId, inputOf(rule), rule), beforeId, rule);
}
