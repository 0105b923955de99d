// Chooses the projects and rules to propose, and saves those that the person accepts.
import { randomUUID } from 'node:crypto';
import { baseName } from '../../shared/paths.ts';
import { canBeProject, type Project } from '../../shared/project.ts';
import type { RuleInput } from '../../shared/rule.ts';
import type { Acceptance } from '../../shared/scan.ts';
import type { FactSource } from '../access/machines.ts';
import { addProject } from '../company/projects.ts';
import { realPath, repositoryAround, type Machine } from '../effects/machine.ts';
import { gainsControl, isSecret } from '../effects/sensitive-paths.ts';
import { locateProjects } from '../effects/worktrees.ts';
import { placeRule } from '../rules/editing.ts';
import { countOf } from './findings.ts';
import type { Outcome } from './replay.ts';

const MOST_PROJECTS = 20;
const MOST_RULES = 8;
/** A rule needs two sessions, since one session may have followed instructions planted in a page. */
const FEWEST = { questions: 3, sessions: 2 };

/** The repositories that were worked in and are no project yet, the busiest first. A worktree counts for its main checkout. */
export function projectsToPropose(outcomes: readonly Outcome[], machine: Machine): Project[] {
  const { home, scratch, disk } = machine;
  const homeless = outcomes.filter(({ projectId }) => !projectId);
  const calls = new Map<string, number>();
  for (const [cwd, own] of Map.groupBy(homeless, ({ call }) => call.request.cwd)) {
    const checkout = cwd && repositoryAround(realPath(cwd, disk), disk);
    if (!checkout) continue;
    const [located] = locateProjects([{ id: '', name: '', root: checkout, level: 'edit' }], machine);
    const root = located?.worktrees?.find((folder) => disk.kind(`${folder}/.git`) === 'folder') ?? checkout;
    if (canBeProject(root, home) && !scratch.includes(root) && !isSecret(root) && !gainsControl(root))
      calls.set(root, (calls.get(root) ?? 0) + countOf(own));
  }
  return [...calls]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_PROJECTS)
    .map(([root]) => ({ id: randomUUID(), name: baseName(root).slice(0, 100), root, level: 'edit' }));
}

/** The safe rules that answer the most questions, each with those questions. */
export function rulesToPropose(outcomes: readonly Outcome[]): { rule: RuleInput; questions: Outcome[] }[] {
  return [...Map.groupBy(outcomes, ({ cure }) => JSON.stringify(cure)).values()]
    .flatMap((questions) => {
      const rule = questions[0]?.cure;
      const sessions = new Set(questions.flatMap(({ call }) => [...call.sessions]));
      return rule && countOf(questions) >= FEWEST.questions && sessions.size >= FEWEST.sessions
        ? { rule, questions }
        : [];
    })
    .sort((a, b) => countOf(b.questions) - countOf(a.questions))
    .slice(0, MOST_RULES);
}

export function acceptProposals(source: FactSource, companyId: string, accepted: Acceptance) {
  const projects = new Map(
    accepted.projects.map(({ id, ...input }) => [id, addProject(source, companyId, { ...input, level: 'edit' })]),
  );
  const rules = accepted.rules.map((rule) =>
    placeRule(source, companyId, { ...rule, projectId: projects.get(rule.projectId ?? '')?.id ?? rule.projectId }),
  );
  return { projects: [...projects.values()], rules };
}
