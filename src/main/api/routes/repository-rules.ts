import { API } from '../../../shared/api/index.ts';
import { pick } from '../../../shared/named.ts';
import type { FactSource } from '../../access/machines.ts';
import type { Permit } from '../../access/permit.ts';
import { isVisible } from '../../access/visible.ts';
import type { LocatedProject } from '../../chain/situation.ts';
import { acceptReview, readRepositoryRules, withdrawReview, withWarnings } from '../../rules/repository/state.ts';
import type { Snapshots } from '../../rules/snapshots.ts';
import { route } from '../route.ts';

const changes = ['rules'] as const;

export function repositoryRuleRoutes(source: FactSource, snapshots: Snapshots) {
  const projectsOf = (by: Permit) =>
    snapshots.of(by.companyId, source.machine).projects.filter(({ id }) => isVisible(by, { projectId: id }));
  const shown = (project: LocatedProject) => withWarnings(readRepositoryRules(source, project), source.machine);
  return [
    route(API.repositoryRules.list, { handle: ({ by }) => ({ projects: projectsOf(by).map(shown) }) }),
    route(API.repositoryRules.accept, {
      changes,
      handle({ by, params, body }) {
        const project = pick(projectsOf(by), params.id);
        acceptReview(source, project, body.digest);
        return shown(project);
      },
    }),
    route(API.repositoryRules.withdraw, {
      changes,
      handle({ by, params }) {
        const project = pick(projectsOf(by), params.id);
        withdrawReview(source, project.id);
        return shown(project);
      },
    }),
  ];
}
