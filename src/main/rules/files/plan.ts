import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { baseName, isWithin, parentOf } from '../../../shared/paths.ts';
import type { Project } from '../../../shared/project.ts';
import type { ImportEntry, ImportPlan, ImportRequest } from '../../../shared/rule-import.ts';
import type { RuleMention } from '../../../shared/rule-review.ts';
import { withDefaults, type Rule, type RuleInput } from '../../../shared/rule.ts';
import type { FactSource } from '../../access/machines.ts';
import { programOf } from '../../chain/matching.ts';
import { breadthOf } from '../../chain/rule-review/breadth.ts';
import { undercuts } from '../../chain/rule-review/shadows.ts';
import type { Clause } from '../../chain/situation.ts';
import { realPath } from '../../effects/machine.ts';
import { folderPath } from '../../effects/patterns.ts';
import { listAgents } from '../../store/agents.ts';
import { listProjects } from '../../store/projects.ts';
import { insertRule, listRules, ruleIds } from '../../store/rules.ts';
import { pickNamed } from '../../../shared/named.ts';
import { clauseOf } from '../snapshots.ts';
import { checkedRule } from '../editing.ts';
import { isExpired, mentionOf } from '../flags.ts';
import { paced } from '../pacing.ts';
import { readRule, type Surroundings } from './assent-file.ts';
import { readPermissions } from './claude-code-file.ts';
import { JsonDocument, type Field } from './document.ts';
import { settingReading, type Reading } from './reading.ts';

type Sources = FactSource & { now: () => number };

type Read = Omit<ImportPlan, 'entries'> & { readings: Iterable<Reading> };

/** The project whose `.claude` folder holds the file. The one in the home folder holds everywhere. */
function projectOfSettings(path: string, { projects, machine: { home, disk } }: Surroundings): Project | undefined {
  const folder = parentOf(folderPath(path, home));
  const root = realPath(parentOf(folder), disk);
  if (baseName(folder) !== '.claude' || isWithin(realPath(home, disk), root)) return undefined;
  const project = projects.find((each) => each.root === root);
  if (project) return project;
  throw invalid(msg('error.import.notAProject', { root }));
}

function readClaudeCode(
  document: JsonDocument,
  fields: Map<string, Field>,
  request: ImportRequest,
  surroundings: Surroundings,
): Read {
  const { agents, projects } = surroundings;
  const connected = agents.filter(({ client }) => client === 'claude-code');
  const byDefault = connected.length === 1 ? connected[0] : undefined;
  const agent = request.agent ? pickNamed(agents, request.agent, 'agent') : request.agent === null ? null : byDefault;
  const implied = () =>
    request.project === undefined && request.path ? projectOfSettings(request.path, surroundings) : undefined;
  const project = request.project ? pickNamed(projects, request.project, 'project') : implied();
  return {
    format: 'claude-code',
    agent: agent && { id: agent.id, name: agent.name },
    project: project ? { id: project.id, name: project.name } : null,
    readings: readPermissions(document, fields, { beingId: agent?.id, project }, surroundings),
  };
}

function readFile(request: ImportRequest, surroundings: Surroundings): Read {
  const document = new JsonDocument(request.text);
  const { root } = document;
  const fields =
    root.type === 'array'
      ? new Map([['rules', { name: 'rules', value: root }]])
      : document.fields(root, msg('error.import.theFile'));
  const [rules, permissions] = [fields.get('rules'), fields.get('permissions')];
  if (rules && permissions) throw document.fault(permissions.value, msg('error.import.bothFormats'));
  if (permissions) {
    const stray = fields.get('deny') ?? fields.get('ask');
    if (stray) throw document.fault(stray.value, msg('error.import.strayList', { name: stray.name }));
    return readClaudeCode(document, document.fields(permissions.value, '"permissions"'), request, surroundings);
  }
  if (!rules) throw document.fault(root, msg('error.import.noFormat'));
  if (request.agent || request.project) throw invalid(msg('error.import.ownAgents'));
  const others = [...fields.values()].filter((field) => field !== rules && field.name !== '$schema');
  function* readings(list: Field) {
    for (const node of document.items(list)) yield readRule(document, node, surroundings);
    for (const field of others) yield settingReading(document, field);
  }
  return { format: 'assent', readings: readings(rules) };
}

/** Two rules with one key do the same thing, however their prefixes are spelt. */
function keyOf({ id, label, coversCurators, ...clause }: Clause) {
  return JSON.stringify([clause, clause.result === 'Allowed' && coversCurators]);
}

/** Only rules of one group can be about the same effect. */
const groupOf = ({ pattern }: Clause) => ('words' in pattern ? programOf(pattern.words) : pattern.permissionType);

async function surveyStored(sources: Sources, rules: readonly Rule[]) {
  const keys = new Set<string>();
  const allows = new Map<string, { clause: Clause; mention: RuleMention }[]>();
  for await (const [index, rule] of paced(rules.entries())) {
    const clause = clauseOf(rule, sources.machine);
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

/** What importing a file would do, entry by entry. Throws, naming the place, for a broken one. */
export async function planImport(
  sources: Sources,
  companyId: string,
  request: ImportRequest,
  stored = listRules(sources.store, companyId),
): Promise<ImportPlan> {
  const { store, machine } = sources;
  const { readings, ...plan } = readFile(request, {
    agents: listAgents(store, companyId),
    projects: listProjects(store, companyId),
    machine,
    // The path stays as written: a cloned repository can bring both a settings file and a link to anywhere.
    check: (rule) => void checkedRule(sources, companyId, rule),
  });
  const { keys, allows } = await surveyStored(sources, stored);
  const inFile = new Set<string>();
  const losses: Reading[] = [];

  function entryOf({ forbids, rule, ...entry }: Reading): ImportEntry {
    if (!rule) return { ...entry, status: 'left_out' };
    const loss = entry.restricts ? undefined : losses.find((each) => each.forbids?.(rule));
    if (loss) return { ...entry, status: 'left_out', note: 'would_widen', detail: loss.source };

    const full = withDefaults(rule);
    const clause = clauseOf({ ...full, id: '' }, machine);
    const key = `${full.enabled} ${keyOf(clause)}`;
    // An export keeps twins that the person described differently.
    const ownKey = plan.format === 'assent' ? `${key} ${full.description}` : key;
    const status = keys.has(key) || inFile.has(ownKey) ? 'present' : 'new';
    inFile.add(ownKey);
    const rivals = entry.restricts && status === 'new' ? allows.get(groupOf(clause)) : undefined;
    const shadowedBy = rivals?.find((allow) => undercuts(allow.clause, clause))?.mention;
    return { ...entry, status, rule, shadowedBy, broad: breadthOf(clause, machine.home) };
  }

  const entries: ImportEntry[] = [];
  for await (const reading of paced(readings)) {
    entries.push(entryOf(reading));
    if (reading.forbids) losses.push(reading);
  }
  return { ...plan, entries };
}

/** Appends the file's new rules, all or none. */
export async function importRules(
  sources: Sources,
  companyId: string,
  request: ImportRequest,
  commit: (insert: () => void, added: RuleInput[]) => void,
): Promise<ImportPlan> {
  const stored = listRules(sources.store, companyId);
  const plan = await planImport(sources, companyId, request, stored);
  if (plan.format === 'claude-code' && plan.agent === undefined) throw invalid(msg('error.import.chooseAgent'));
  // Planning yields, and another import may have added the same rules meanwhile.
  if (ruleIds(sources.store, companyId).join() !== stored.map(({ id }) => id).join())
    return importRules(sources, companyId, request, commit);

  const added = plan.entries.flatMap(({ status, rule }) => (status === 'new' && rule) || []);
  if (added.length > 0) commit(() => added.forEach((rule) => insertRule(sources.store, companyId, rule)), added);
  return plan;
}
