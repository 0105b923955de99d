import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { newRulesOf, type ImportEntry, type ImportPlan, type ImportRequest } from '../../../shared/rule-import.ts';
import type { RuleMention } from '../../../shared/rule-review.ts';
import { withDefaults, type Rule, type RuleInput } from '../../../shared/rule.ts';
import type { FactSource } from '../../access/machines.ts';
import { programOf } from '../../chain/matching.ts';
import { breadthOf } from '../../chain/rule-review/breadth.ts';
import { undercuts } from '../../chain/rule-review/shadows.ts';
import type { Clause } from '../../chain/situation.ts';
import { listAgents } from '../../store/agents.ts';
import { listProjects } from '../../store/projects.ts';
import { insertRule, listRules, ruleIds } from '../../store/rules.ts';
import { clauseOf } from '../clause.ts';
import { checkedRule } from '../editing.ts';
import { isExpired, mentionOf } from '../flags.ts';
import { paced } from '../pacing.ts';
import type { ImportableClient } from './importer.ts';
import { readFile, type Read } from './read-file.ts';
import type { Reading } from './reading.ts';

type Sources = FactSource & { now: () => number };
type ReadSources = Sources & { clients: readonly ImportableClient[] };

/** Two rules with one key do the same thing, however their prefixes are spelt. */
function keyOf({ id, label, coversCurators, ...clause }: Clause) {
  return JSON.stringify([clause, clause.result === 'Allowed' && coversCurators]);
}

/** Only rules of one group can be about the same effect. */
const groupOf = ({ pattern }: Clause) => ('words' in pattern ? programOf(pattern.words) : pattern.permissionType);

function readable(rule: Rule, { machine }: Sources): Clause | undefined {
  try {
    return clauseOf(rule, machine);
  } catch {
    // Skip an unreadable rule, since it cannot duplicate a readable one.
    return undefined;
  }
}

async function surveyStored(sources: Sources, rules: readonly Rule[]) {
  const keys = new Set<string>();
  const allows = new Map<string, { clause: Clause; mention: RuleMention }[]>();
  for await (const [index, rule] of paced(rules.entries())) {
    const clause = readable(rule, sources);
    if (!clause) continue;
    // An import does not bring back an allow that the person switched off, nor count on a deny that is off.
    keys.add(`false ${keyOf(clause)}`);
    if (rule.enabled || rule.result === 'Allowed') keys.add(`true ${keyOf(clause)}`);
    if (rule.result !== 'Allowed' || !rule.enabled || isExpired(rule, sources.now())) continue;
    const group = allows.get(groupOf(clause)) ?? [];
    group.push({ clause, mention: mentionOf(rule, index + 1) });
    allows.set(groupOf(clause), group);
  }
  return { keys, allows };
}

/** Throws, naming the place, for a broken file. Some faults show only as the readings are taken. */
export const readRequest = (sources: ReadSources, companyId: string, request: ImportRequest) =>
  readFile(sources.clients, request, {
    agents: listAgents(sources.store, companyId),
    projects: listProjects(sources.store, companyId),
    machine: sources.machine,
    // The path stays as written: a cloned repository can bring both a settings file and a link to anywhere.
    check: (rule) => void checkedRule(sources, companyId, rule),
  });

/** What importing a file would do, entry by entry. */
export const planImport = (sources: ReadSources, companyId: string, request: ImportRequest) =>
  planReadings(sources, readRequest(sources, companyId, request), listRules(sources.store, companyId));

export async function planReadings(
  sources: Sources,
  { readings, mapping, ...plan }: Read,
  stored: readonly Rule[],
): Promise<ImportPlan> {
  const { machine } = sources;
  const { keys, allows } = await surveyStored(sources, stored);
  const inFile = new Set<string>();
  const losses: Reading[] = [];

  const rivalsOf = (clause: Clause) =>
    groupOf(clause).includes('*') ? [...allows.values()].flat() : allows.get(groupOf(clause));

  function entryOf({ forbids, rule, ...entry }: Reading): ImportEntry {
    if (!rule) return { ...entry, status: 'left_out' };
    const loss = entry.restricts ? undefined : losses.find((each) => each.forbids?.(rule));
    if (loss) return { ...entry, status: 'left_out', note: 'would_widen', detail: loss.source };

    const full = withDefaults(rule);
    const clause = clauseOf({ ...full, id: '' }, machine);
    const key = `${full.enabled} ${keyOf(clause)}`;
    // An export keeps duplicate rules that have different descriptions.
    const ownKey = plan.format === 'assent' ? `${key} ${full.description}` : key;
    const status = keys.has(key) || inFile.has(ownKey) ? 'present' : 'new';
    inFile.add(ownKey);
    const rivals = entry.restricts && status === 'new' ? rivalsOf(clause) : undefined;
    const shadowedBy = rivals?.find((allow) => undercuts(allow.clause, clause))?.mention;
    return { ...entry, status, rule, shadowedBy, broad: breadthOf(clause, machine.home) };
  }

  const entries: ImportEntry[] = [];
  for await (const reading of paced(readings)) {
    entries.push(entryOf(reading));
    if (reading.forbids) losses.push(reading);
  }
  return { ...plan, sources: mapping?.sources, entries };
}

/** Appends the file's new rules, all or none. */
export async function importRules(
  sources: ReadSources,
  companyId: string,
  request: ImportRequest,
  commit: (insert: () => void, added: RuleInput[]) => void,
): Promise<ImportPlan> {
  const stored = listRules(sources.store, companyId);
  const plan = await planReadings(sources, readRequest(sources, companyId, request), stored);
  const client = sources.clients.find(({ id }) => id === plan.format);
  if (client && plan.agent === undefined) throw invalid(msg('error.import.chooseAgent', { client: client.name }));
  // Planning yields, and another import may have added the same rules meanwhile.
  if (ruleIds(sources.store, companyId).join() !== stored.map(({ id }) => id).join())
    return importRules(sources, companyId, request, commit);

  const added = newRulesOf(plan);
  if (added.length > 0) commit(() => added.forEach((rule) => insertRule(sources.store, companyId, rule)), added);
  return plan;
}
