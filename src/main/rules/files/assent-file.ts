import { getNodeValue, type Node } from 'jsonc-parser';
import type { Agent } from '../../../shared/agent.ts';
import { localizedOf } from '../../../shared/errors.ts';
import { issueMessage } from '../../../shared/input.ts';
import { msg } from '../../../shared/messages/index.ts';
import { Access, PermissionType, Result } from '../../../shared/permission.ts';
import type { Project } from '../../../shared/project.ts';
import { RuleFile } from '../../../shared/rule-import.ts';
import { inputOf, Rule, withDefaults, type RuleInput } from '../../../shared/rule.ts';
import { undercuts } from '../../chain/rule-review/shadows.ts';
import type { Machine } from '../../effects/machine.ts';
import { clauseOf } from '../snapshots.ts';
import { plainName, type JsonDocument } from './document.ts';
import type { Reading } from './reading.ts';

export interface Surroundings {
  agents: readonly Agent[];
  projects: readonly Project[];
  machine: Machine;
  /** Throws for a rule that could never match. */
  check: (rule: RuleInput) => void;
}

const Entry = RuleFile.shape.rules.element;
const FIELDS = new Map(Object.keys(Entry.shape).map((name) => [plainName(name), name]));
/** What a listing adds to a rule. None of it limits the rule. */
const IGNORED = new Set([...Object.keys(Rule.shape), 'position', 'flags', 'comment'].map(plainName));
const CHOICES: Partial<Record<string, readonly string[]>> = {
  permissionType: PermissionType.options,
  result: Result.options,
  access: Access.options,
};

/** A choice in any letter case, and a time as other programs write it. */
function respelt(field: string, text: string): string {
  if (field === 'expiresAt') return text.replace(/(?<=\d) (?=\d)/, 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2');
  return CHOICES[field]?.find((each) => plainName(each) === plainName(text)) ?? text;
}

function readEntry(document: JsonDocument, node: Node) {
  const fields = document.fields(node, 'A rule');
  const values: Record<string, unknown> = {};
  const unknown: string[] = [];
  for (const [plain, { name, value: written }] of fields) {
    const field = FIELDS.get(plain);
    const value: unknown = getNodeValue(written);
    if (!field && !IGNORED.has(plain)) unknown.push(name);
    if (!field || value === null) continue;
    values[field] = typeof value === 'string' ? respelt(field, value) : value;
  }
  const parsed = Entry.safeParse(values);
  const placeOf = (field: string) => fields.get(plainName(field))?.value ?? node;
  if (parsed.success) return { ...parsed.data, unknown, placeOf };

  const [issue] = parsed.error.issues;
  const field = String(issue?.path[0]);
  const choices = CHOICES[field]?.join(', ');
  if (field === 'expiresAt') throw document.fault(placeOf(field), msg('error.import.badExpiry'));
  if (!(field in values)) throw document.fault(node, msg('error.import.missingField', { field }));
  throw document.fault(
    placeOf(field),
    choices
      ? msg('error.import.badChoice', { field, choices })
      : msg('error.import.badField', { field, problem: issue ? issueMessage({ ...issue, path: [] }) : '' }),
  );
}

/** Nothing where none fits, or more than one. */
const onlyId = (items: readonly { id: string }[]) => (items.length === 1 ? items[0]?.id : undefined);

export function readRule(
  document: JsonDocument,
  node: Node,
  { agents, projects, machine, check }: Surroundings,
): Reading {
  const { beingId, beingName, projectId, projectRoot, unknown, placeOf, ...written } = readEntry(document, node);
  try {
    check(written);
  } catch (error) {
    throw document.fault(placeOf('resourcePrefix'), localizedOf(error));
  }
  const restricts = written.result !== 'Allowed';
  const entry = {
    line: document.lineOf(node),
    source: `${written.result} ${written.permissionType} ${written.resourcePrefix}`,
    restricts,
  };
  const rule = {
    ...written,
    beingId:
      onlyId(agents.filter(({ id }) => id === beingId)) ?? onlyId(agents.filter(({ name }) => name === beingName)),
    projectId:
      onlyId(projects.filter(({ id }) => id === projectId)) ??
      onlyId(projects.filter(({ root }) => root === projectRoot)),
  };

  const missingAgent = !rule.beingId && (beingName ?? beingId);
  const missingProject = !rule.projectId && (projectRoot ?? projectId);
  if (typeof missingAgent === 'string' || typeof missingProject === 'string') {
    const deny = clauseOf({ ...rule, id: '' }, machine);
    const forbids = (allow: RuleInput) => undercuts(clauseOf({ ...allow, id: '' }, machine), deny);
    return {
      ...entry,
      note: typeof missingAgent === 'string' ? 'unknown_agent' : 'unknown_project',
      detail: missingAgent || missingProject || undefined,
      forbids: restricts && rule.enabled !== false ? forbids : undefined,
    };
  }
  if (unknown.length === 0) return { ...entry, rule };
  // Without a field that may limit it, an allow would be wider; a deny is only stricter.
  return { ...entry, rule: restricts ? rule : undefined, note: 'unknown_field', detail: unknown.join(', ') };
}

/** The rules in their order, each with only the fields that differ from their defaults. */
export function writeRules(
  rules: readonly Rule[],
  { agents, projects }: Pick<Surroundings, 'agents' | 'projects'>,
): RuleFile {
  return {
    rules: rules.map((rule) => {
      const { permissionType, resourcePrefix, result } = rule;
      const required = { permissionType, resourcePrefix, result };
      const defaults: Record<string, unknown> = withDefaults(required);
      return {
        ...required,
        ...Object.fromEntries(Object.entries(inputOf(rule)).filter(([field, value]) => value !== defaults[field])),
        beingName: agents.find(({ id }) => id === rule.beingId)?.name,
        projectRoot: projects.find(({ id }) => id === rule.projectId)?.root,
      };
    }),
  };
}
