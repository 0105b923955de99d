// Applies today's disk to a clause: where its links lead, and which worktrees it extends to.
import type { PathWildcards, Pattern } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Matcher } from '../chain/matching.ts';
import { globsBeneath } from '../chain/path-wildcards.ts';
import { rootsOf, type LocatedProject } from '../chain/situation.ts';
import { realPath, type Disk } from './machine.ts';
import { withLinksFollowed } from './patterns.ts';
import { linkTargets } from './wildcard-links.ts';

type Locatable = Pick<Matcher, 'pattern' | 'result' | 'exact'> & { folder?: string | null };

/** The same place in a worktree. A folder that holds the project stands for the whole worktree. */
function moved(path: string, project: LocatedProject, worktree: string, coversContents: boolean): string | undefined {
  const { root, worktrees = [] } = project;
  if (worktrees.some((each) => isWithin(each, root) && isWithin(path, each))) return undefined;
  if (isWithin(path, root)) return worktree + path.slice(root.length);
  return coversContents && isWithin(root, path) && !isWithin(worktree, path) ? worktree : undefined;
}

/** A pattern that begins above the project may have used up some of its names by the project's folder. */
const globCopiesFor = (pattern: PathWildcards, project: LocatedProject, worktree: string): PathWildcards[] =>
  pattern.folders.flatMap((folder) => {
    const inside = moved(folder, project, worktree, false);
    if (inside) return { ...pattern, folders: [inside] };
    if (!isWithin(project.root, folder)) return [];
    return globsBeneath(pattern.glob, folder, project.root).map((glob) => ({ ...pattern, folders: [worktree], glob }));
  });

function copyFor<T extends Locatable>(clause: T, project: LocatedProject, worktree: string): T[] {
  const { pattern, folder, exact } = clause;
  if ('paths' in pattern) {
    const paths = pattern.paths.flatMap((path) => moved(path, project, worktree, !exact) ?? []);
    return paths.map((path) => ({ ...clause, pattern: { ...pattern, paths: [path] } satisfies Pattern }));
  }
  if ('glob' in pattern) return globCopiesFor(pattern, project, worktree).map((copy) => ({ ...clause, pattern: copy }));
  if (!('words' in pattern)) return [];
  const [newFolder, cwd] = [folder, pattern.cwd].map((path) =>
    path ? moved(path, project, worktree, true) : undefined,
  );
  return newFolder || cwd
    ? [{ ...clause, folder: newFolder ?? folder, pattern: { ...pattern, cwd: cwd ?? pattern.cwd } }]
    : [];
}

/** The clause, then a copy for each worktree of a project that its path or folder is about, and one for link targets. */
export function locateClause<T extends Locatable>(clause: T, projects: readonly LocatedProject[], disk: Disk): T[] {
  const restricts = clause.result !== 'Allowed';
  const followed = (each: T): T =>
    restricts && each.pattern.permissionType === 'FileAccess'
      ? { ...each, pattern: withLinksFollowed(each.pattern, disk) }
      : each;
  const original = followed(clause);
  const folder = restricts && clause.folder ? realPath(clause.folder, disk) : clause.folder;
  const copies = projects.flatMap((project) => {
    const { worktrees = [], unconfirmedWorktrees = [] } = project;
    return [...worktrees, ...(restricts ? unconfirmedWorktrees : [])].flatMap((each) =>
      copyFor(original, project, each),
    );
  });
  const located = [original, ...(folder === clause.folder ? [] : [{ ...original, folder }]), ...copies.map(followed)];
  const paths = located.flatMap(({ pattern }) =>
    restricts && 'glob' in pattern ? linkTargets(pattern, projects.flatMap(rootsOf), disk) : [],
  );
  return paths.length > 0 ? [...located, { ...clause, pattern: { permissionType: 'FileAccess', paths } }] : located;
}
