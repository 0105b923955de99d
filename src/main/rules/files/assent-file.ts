import type { Node } from 'jsonc-parser';
import type { Agent } from '../../../shared/agent.ts';
import { localizedOf } from '../../../shared/errors.ts';
import type { Project } from '../../../shared/project.ts';
import type { RuleFile } from '../../../shared/rule-import.ts';
import { inputOf, withDefaults, type Rule, type RuleInput } from '../../../shared/rule.ts';
import { undercuts } from '../../chain/rule-review/shadows.ts';
import type { Machine } from '../../effects/machine.ts';
import { clauseOf } from '../clause.ts';
import type { JsonDocument } from './document.ts';
import type { Mapping } from './mapping.ts';
import type { Reading } from './reading.ts';
import { readEntry } from './rule-entry.ts';

export interface Surroundings {
  agents: readonly Agent[];
  projects: readonly Project[];
  machine: Machine;
  /** Throws for a rule that could never match. */
  check: (rule: RuleInput) => void;
}

export function readRule(
  document: JsonDocument,
  node: Node,
  { machine, check }: Surroundings,
  mapping: Mapping,
): Reading {
  const { beingId, beingName, projectId, projectRoot, unknown, placeOf, ...written } = readEntry(document, node);
  const restricts = written.result !== 'Allowed';
  const entry = {
    line: document.lineOf(node),
    source: `${written.result} ${written.permissionType} ${written.resourcePrefix}`,
    restricts,
  };
  const moved = mapping.withPathsMoved(written);
  try {
    check(moved);
  } catch (error) {
    // A rule that cannot be read can be kept switched off, and so can be in an export.
    if (written.enabled === false) return { ...entry, restricts: false, note: 'unreadable' };
    throw document.fault(placeOf('resourcePrefix'), localizedOf(error));
  }
  const [agent, project] = [mapping.agent(beingId, beingName), mapping.project(projectId, projectRoot)];
  const rule = { ...moved, beingId: agent ?? undefined, projectId: project ?? undefined };

  if (agent === undefined || project === undefined) {
    const deny = clauseOf({ ...rule, id: '' }, machine);
    const forbids = (allow: RuleInput) => undercuts(clauseOf({ ...allow, id: '' }, machine), deny);
    return {
      ...entry,
      note: agent === undefined ? 'unknown_agent' : 'unknown_project',
      detail: (agent === undefined ? (beingName ?? beingId) : (projectRoot ?? projectId)) ?? undefined,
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
  // The rules for these do not name their project, so an import could not tell where its folder ends.
  const folders = projects
    .map(({ root }) => root)
    .filter((root) =>
      rules.some(({ projectId, resourcePrefix, folder }) => !projectId && `${resourcePrefix} ${folder}`.includes(root)),
    );
  return {
    ...(folders.length > 0 && { projectRoots: folders }),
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
