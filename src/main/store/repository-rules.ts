import type { RuleInput } from '../../shared/rule.ts';
import type { Store } from './database.ts';

/** What Assent remembers of a project's rules file. */
export interface RepositoryRecord {
  /** The digests of the contents whose allows a person accepted. */
  accepted: string[];
  /** Each deny and ask that was seen in the file, until a person drops it. */
  restrictions: RuleInput[];
}

export function readRepositoryRecord(store: Store, projectId: string): RepositoryRecord {
  const { accepted = '[]', restrictions = '[]' } =
    store.get<Record<keyof RepositoryRecord, string>>(
      'SELECT accepted, restrictions FROM repository_rules WHERE project_id = ?',
      projectId,
    ) ?? {};
  return { accepted: JSON.parse(accepted) as string[], restrictions: JSON.parse(restrictions) as RuleInput[] };
}

export function writeRepositoryRecord(store: Store, projectId: string, { accepted, restrictions }: RepositoryRecord) {
  store.run(
    'INSERT OR REPLACE INTO repository_rules (project_id, accepted, restrictions) VALUES (?, ?, ?)',
    projectId,
    JSON.stringify(accepted),
    JSON.stringify(restrictions),
  );
}
