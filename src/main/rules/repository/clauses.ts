// Turns a project's rules files into clauses for the chain.
import { labelled, msg, type Message } from '../../../shared/messages/index.ts';
import { isWithin } from '../../../shared/paths.ts';
import { allowsOf, REPOSITORY_RULES_FILE, type RepositoryRules } from '../../../shared/repository-rules.ts';
import type { RuleInput } from '../../../shared/rule.ts';
import { literalPart } from '../../chain/matching.ts';
import { rootsOf, type Clause, type LocatedProject } from '../../chain/situation.ts';
import { locateClause } from '../../effects/locate.ts';
import type { Machine } from '../../effects/machine.ts';
import { joinPath } from '../../effects/paths.ts';
import { clauseOf } from '../clause.ts';
import { anchored } from './file.ts';
import { restrictionsIn } from './state.ts';

export interface BrokenFile {
  /** The checkout that has it. */
  folder: string;
  why: Message;
}

export const brokenFilesOf = ({ files }: RepositoryRules): BrokenFile[] =>
  files.flatMap(({ folders, fault }) =>
    fault
      ? folders.map((folder) => ({
          folder,
          why: msg('repositoryRules.broken', { file: joinPath(folder, REPOSITORY_RULES_FILE), fault }),
        }))
      : [],
  );

const carried = (rule: RuleInput, root: string, machine: Machine, label: Message): Clause => ({
  ...clauseOf({ ...anchored(rule, root), id: '' }, machine),
  ...labelled(label),
  isFromRepository: true,
});

const nameOf = (rule: RuleInput) => ({ label: rule.description || rule.resourcePrefix });

/** The denies and asks of every checkout hold in all of them. An accepted allow holds only where its content lies. */
export function repositoryClauses(state: RepositoryRules, project: LocatedProject, machine: Machine): Clause[] {
  const roots = [...rootsOf(project), ...(project.unconfirmedWorktrees ?? [])];

  function restricting(rule: RuleInput, label: Message) {
    return locateClause(carried(rule, project.root, machine, label), [project], machine.disk).map((clause) => {
      const pattern = literalPart(clause.pattern);
      // A repository's rules protect its own files from any project, but do not apply to other work elsewhere.
      const isOwnPath = 'paths' in pattern && pattern.paths.every((path) => roots.some((root) => isWithin(path, root)));
      return isOwnPath ? clause : { ...clause, projectId: project.id };
    });
  }

  // Another machine's file cannot be seen, which does not mean that its rules were removed.
  const removedLabel = machine.isLocal ? 'repositoryRules.removedLabel' : 'repositoryRules.label';
  return [
    ...brokenFilesOf(state).map(({ folder, why }) =>
      carried(
        { permissionType: 'FileAccess', resourcePrefix: '.', result: 'Denied', exact: true },
        folder,
        machine,
        why,
      ),
    ),
    ...[...restrictionsIn(state.files).values()].flatMap((rule) =>
      restricting(rule, msg('repositoryRules.label', nameOf(rule))),
    ),
    ...(state.removed?.rules ?? []).flatMap((rule) => restricting(rule, msg(removedLabel, nameOf(rule)))),
    ...state.files.flatMap((file) =>
      (file.isAccepted ? file.folders : []).flatMap((checkout) =>
        allowsOf(file).map(({ rule }) => ({
          ...carried(rule, checkout, machine, msg('repositoryRules.label', nameOf(rule))),
          projectId: project.id,
          checkout,
        })),
      ),
    ),
  ];
}
