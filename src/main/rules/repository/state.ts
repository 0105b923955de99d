// Compares a project's rules files with their stored state, and records the person's review.
import { AssentError } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { isWithin } from '../../../shared/paths.ts';
import { allowsOf, type RepositoryFile, type RepositoryRules } from '../../../shared/repository-rules.ts';
import { withDefaults, type RuleInput } from '../../../shared/rule.ts';
import type { FactSource } from '../../access/machines.ts';
import { literalPart } from '../../chain/matching.ts';
import { breadthOf } from '../../chain/rule-review/breadth.ts';
import { rootsOf, type LocatedProject } from '../../chain/situation.ts';
import type { Machine } from '../../effects/machine.ts';
import { readRepositoryRecord, writeRepositoryRecord } from '../../store/repository-rules.ts';
import { clauseOf } from '../clause.ts';
import { anchored, digestOf, readContent } from './file.ts';

const keyOf = (rule: RuleInput) => JSON.stringify({ ...withDefaults(rule), description: '' });

const byKey = (rules: readonly RuleInput[]) => new Map(rules.map((rule) => [keyOf(rule), rule]));

export const restrictionsIn = (files: readonly RepositoryFile[]) =>
  byKey(files.flatMap(({ rules }) => rules.flatMap(({ rule }) => (rule.result === 'Allowed' ? [] : rule))));

/** The rules that the project's checkouts hold now, and the denies and asks that were removed from them. */
export function readRepositoryRules({ store, machine }: FactSource, project: LocatedProject): RepositoryRules {
  const { accepted, restrictions } = readRepositoryRecord(store, project.id);
  const files: RepositoryFile[] = [];
  for (const folder of rootsOf(project)) {
    const content = readContent(folder, machine, files);
    const same = files.find((file) => file === content);
    if (same) same.folders.push(folder);
    else if (content) files.push({ ...content, folders: [folder], isAccepted: accepted.includes(content.digest) });
  }
  const present = restrictionsIn(files);
  const rules = restrictions.filter((rule) => !present.has(keyOf(rule)));
  const removed = rules.length > 0 ? { digest: digestOf(JSON.stringify(rules)), rules } : undefined;
  return { projectId: project.id, projectName: project.name, files, removed };
}

/** Stores the denies and asks that are new, so that a change of branch cannot drop them. */
export function rememberRestrictions({ store }: FactSource, { projectId, files }: RepositoryRules) {
  const present = restrictionsIn(files);
  if (present.size === 0) return;
  const record = readRepositoryRecord(store, projectId);
  const all = byKey([...record.restrictions, ...present.values()]);
  if (all.size > record.restrictions.length)
    writeRepositoryRecord(store, projectId, { ...record, restrictions: [...all.values()] });
}

/** Adds what a reviewer should notice about each allow. */
export function withWarnings(state: RepositoryRules, machine: Machine): RepositoryRules {
  const files = state.files.map((file) => {
    const [root = '/'] = file.folders;
    const rules = file.rules.map((entry) => {
      if (entry.rule.result !== 'Allowed') return entry;
      const clause = clauseOf({ ...anchored(entry.rule, root), id: '' }, machine);
      const pattern = literalPart(clause.pattern);
      const leavesProject = 'paths' in pattern && pattern.paths.some((path) => !isWithin(path, root));
      return { ...entry, broad: breadthOf(clause, machine.home), leavesProject };
    });
    return { ...file, rules };
  });
  return { ...state, files };
}

/** Accepts the allows of one content, or the loss of the removed denies and asks, whichever `digest` names. */
export function acceptReview(source: FactSource, project: LocatedProject, digest: string) {
  const { files, removed } = readRepositoryRules(source, project);
  const record = readRepositoryRecord(source.store, project.id);
  if (digest === removed?.digest) {
    const restrictions = [...restrictionsIn(files).values()];
    return writeRepositoryRecord(source.store, project.id, { ...record, restrictions });
  }
  if (!files.some((file) => file.digest === digest && allowsOf(file).length > 0))
    throw new AssentError('conflict', msg('repositoryRules.changed'));
  // Drop the review of a version that no checkout has any longer, so that an agent cannot bring back replaced allows.
  const accepted = files.flatMap((file) => (file.isAccepted || file.digest === digest ? file.digest : []));
  writeRepositoryRecord(source.store, project.id, { ...record, accepted });
}

export function withdrawReview({ store }: FactSource, projectId: string) {
  writeRepositoryRecord(store, projectId, { ...readRepositoryRecord(store, projectId), accepted: [] });
}
