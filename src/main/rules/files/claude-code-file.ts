import type { Node } from 'jsonc-parser';
import { msg } from '../../../shared/messages/index.ts';
import type { Result } from '../../../shared/permission.ts';
import type { Project } from '../../../shared/project.ts';
import { RuleInput } from '../../../shared/rule.ts';
import type { Surroundings } from './assent-file.ts';
import { translateEntry } from './claude-code-entry.ts';
import type { Field, JsonDocument } from './document.ts';
import { settingReading, type Reading } from './reading.ts';

/** In the order that Claude Code consults them, which is the order that the rules need. */
const LISTS = new Map<string, Result>([
  ['deny', 'Denied'],
  ['ask', 'AskUser'],
  ['allow', 'Allowed'],
]);
const DESCRIPTION_LENGTH = 500;

export interface Target {
  beingId?: string;
  project?: Project;
}

function readEntry(
  document: JsonDocument,
  node: Node,
  result: Result,
  { beingId, project }: Target,
  { machine, check }: Surroundings,
): Reading {
  if (node.type !== 'string') throw document.fault(node, msg('error.import.entryNotText'));
  const source = String(node.value).trim();
  const restricts = result !== 'Allowed';
  const { scope, note, touchesLoss } = translateEntry(source, !restricts, { home: machine.home, root: project?.root });
  const entry = { line: document.lineOf(node), source, restricts, note, forbids: restricts ? touchesLoss : undefined };
  if (!scope) return entry;
  const description = `Claude Code: ${source}`.slice(0, DESCRIPTION_LENGTH);
  try {
    const rule = RuleInput.parse({
      ...scope,
      result,
      description,
      beingId,
      projectId: project?.id,
      coversCurators: true,
    });
    check(rule);
    return { ...entry, rule };
  } catch {
    // Such as `curl … | sh`, which an allow of its first command would help along.
    const forbids = (allow: RuleInput) => scope.resourcePrefix.startsWith(allow.resourcePrefix);
    return { ...entry, note: 'unreadable', forbids: restricts ? forbids : undefined };
  }
}

/** Yields the denies, then the asks, then the allows, then whatever else the `permissions` object holds. */
export function* readPermissions(
  document: JsonDocument,
  fields: Map<string, Field>,
  target: Target,
  surroundings: Surroundings,
): Generator<Reading> {
  for (const [name, result] of LISTS) {
    const list = fields.get(name);
    for (const node of list ? document.items(list) : []) yield readEntry(document, node, result, target, surroundings);
  }
  for (const [name, field] of fields) {
    if (LISTS.has(name)) continue;
    // A misspelt "deny" must not pass for a setting.
    if (field.value.type === 'array' && name !== 'additionaldirectories')
      throw document.fault(field.value, msg('error.import.unknownList', { name: field.name }));
    yield settingReading(document, field);
  }
}
