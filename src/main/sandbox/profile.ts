// Compiles the rules and packs into what confined code may touch. It asks the chain about each path that they name,
// so the sandbox and the chain cannot disagree.
import type { Effect, FileEffect, PathWildcards, Pattern } from '../../shared/effect.ts';
import { isWindowsPath, isWithin, parentOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import { judgeEffects } from '../chain/chain.ts';
import { projectHolding, rootsOf, type Situation } from '../chain/situation.ts';
import { gainsControl, isSecret } from '../effects/sensitive-paths.ts';
import { lineKind, type LineKind } from './line-kind.ts';

/** `write` includes reading. */
export type Reach = Access | 'none';

export interface PathAccess {
  path: string;
  access: Access;
  /** For a path that does not exist yet. */
  isFolder?: boolean;
}

export interface Opened extends PathAccess {
  /** The control paths inside it are opened too, and so are the contents of a secret folder. */
  isWhole: boolean;
}

/** What a person, or a rule that names it exactly, allowed for one line. */
export interface Widening {
  paths: readonly PathAccess[];
  hosts: readonly { host: string; port?: number }[];
  variables: readonly string[];
}

/** The limits of a low-trust, task or skill-test run. */
export interface RunScope {
  /** The only folders that it may write. */
  folders: readonly string[];
  /** It may not read the rest of its project either. */
  readsOnlyThese?: boolean;
  network: boolean;
}

export interface ProfileInput {
  situation: Situation;
  scope?: RunScope;
  widening?: Widening;
  /** Paths that the checkpoint left out, which must not be lost. */
  tooLarge?: readonly string[];
  /** Folders with a checkpoint of their own, such as a worktree inside one of `tooLarge`. */
  recorded?: readonly string[];
  /** Paths that only authorization closes, such as other people's private ones. */
  closed?: readonly Pattern[];
  /** The line's effects. */
  effects?: readonly Effect[];
}

export interface Place {
  path: string;
  access: Reach;
  /** A rule or Assent itself forbids more, so no toolchain or cache beneath it is opened. */
  isLimit?: boolean;
}

/** What confined code may do. Secret files and paths that give control are closed on top of this, unless `opened`. */
export interface Profile extends LineKind {
  home: string;
  /** The folders that the command works in: the project and its worktrees, or a run's scope. */
  roots: string[];
  /** The command belongs to a low-trust, task or skill-test run. */
  isScoped: boolean;
  /** The rest of a checkout around a root stays closed, although git needs it. */
  readsOnlyRoots: boolean;
  /** The system's temporary folders. One that is not writable in `places` is replaced by an empty one. */
  scratch: string[];
  /** The deepest one that holds a path decides. Outside them, only the system and toolchains can be read. */
  places: Place[];
  /** What no checkpoint holds in a git folder outside the roots. It stays read-only when that folder is opened. */
  unrecordedInGit: string[];
  /** Installed programs and packages that the packs open. */
  toolchains: string[];
  /** The patterns of the rules that close paths by wildcard, and the answer for a path that fits one. */
  wildcards: PathWildcards[];
  placeAt(path: string): Place;
  opened: Opened[];
  /** The secret files that a search on the line would read, and the folders in which it may read others. */
  searched: string[];
  /** Folders that are writable only so that a fixed tool can replace an opened path in them. */
  parents: string[];
  /** Secret variables that the command gets all the same. */
  variables: string[];
  hosts: { host: string; port?: number }[];
  network: boolean;
  /** The sockets of databases on this machine may be reached, as their ports may. */
  localDatabases: boolean;
  /** Commands with the same key share their build caches. */
  cacheKey: string;
}

const NO_WIDENING: Widening = { paths: [], hosts: [], variables: [] };

export const RANK: Record<Reach, number> = { none: 0, read: 1, write: 2 };

const pathsOf = (pattern: Pattern) => ('paths' in pattern ? pattern.paths : []);

const fileEffect = (path: string, access: Access): FileEffect => ({
  permissionType: 'FileAccess',
  resource: path,
  named: path,
  access,
  summary: access === 'read' ? 'reads_file' : 'writes_file',
});

const maySearchSecret = (effect: Effect) =>
  effect.permissionType === 'FileAccess' && (effect.summary === 'meets_secret' || effect.isUnchecked);

type Answer = 'denied' | 'asks' | 'allowed' | 'unlisted';

function chainAnswer(path: string, access: Access, situation: Situation): Answer {
  const [verdict] = judgeEffects([fileEffect(path, access)], situation);
  if (!verdict || verdict.decidedBy.source === 'default') return 'unlisted';
  if (verdict.result !== 'Allowed') return verdict.decidedBy.result === 'AskUser' ? 'asks' : 'denied';
  // The packs open every project of the company, and confined code gets only its own.
  const holder = projectHolding(path, situation.projects);
  const isByRule = verdict.opinions.some(({ source, result }) => result === 'Allowed' && source !== 'pack');
  return holder && holder.id !== situation.project?.id && !isByRule ? 'unlisted' : 'allowed';
}

/** Excludes the clients' skills and plugins, which may hold secrets and so are treated like a rule's folder. */
const isToolchain = ({ pack, folder }: { pack: string; folder: string }) =>
  pack === 'toolchain-files' && !/\/(skills|plugins)$/.test(folder);

/** Every path at which the answer can differ from that of the folder around it. */
function namedPaths({ situation, closed = [] }: ProfileInput): string[] {
  const { remembered, own, project, projects, places, folders, clientFolders = [] } = situation;
  // Another project's repository must not shape this one's sandbox.
  const rules = situation.rules.all.filter(
    ({ isFromRepository, projectId }) => !isFromRepository || !projectId || projectId === project?.id,
  );
  return [
    places.home,
    own.dataFolder,
    ...own.programFolders,
    ...projects.flatMap(rootsOf),
    ...[...folders.filter((grant) => !isToolchain(grant)), ...clientFolders].flatMap(({ folder, except }) => [
      folder,
      ...except,
    ]),
    ...[...rules, ...remembered].flatMap(({ pattern }) => pathsOf(pattern)),
    ...[...closed, ...(situation.packs.get('toolchain-files') ?? [])].flatMap(pathsOf),
  ];
}

export function compileProfile(input: ProfileInput): Profile {
  const { situation, scope, widening = NO_WIDENING, tooLarge = [], recorded = [], effects } = input;
  const { project, places } = situation;
  const projectRoots = project ? rootsOf(project) : [];
  const roots = [...new Set([...(scope?.readsOnlyThese ? [] : projectRoots), ...(scope?.folders ?? [])])];
  const isIn = (folders: readonly string[], path: string) => folders.some((folder) => isWithin(path, folder));
  const isOpened = (path: string, access: Access) =>
    widening.paths.some((each) => RANK[each.access] >= RANK[access] && isWithin(path, each.path));

  const reopened = recorded.filter((folder) => isIn(tooLarge, folder));
  const isUnrecorded = (path: string) =>
    tooLarge.some(
      (large) => isWithin(path, large) && !reopened.some((folder) => isWithin(path, folder) && isWithin(folder, large)),
    );

  const line = lineKind(effects);
  const { isFixed } = line;
  const parents: string[] = [];

  function isGranted(path: string, access: Access, answer: Answer): boolean {
    if (answer === 'denied') return false;
    if (isOpened(path, access)) return true;
    if (answer === 'asks' || (access === 'write' && isUnrecorded(path))) return false;
    if (parents.includes(path)) return true;
    if (scope) return isIn(access === 'read' ? roots : scope.folders, path) && isLevelEnough(path, access);
    if (isIn(roots, path)) return isLevelEnough(path, access);
    // A rule that names such a path allows it to the calls that name it, and not to all confined code.
    return answer === 'allowed' && !isSecret(path) && !(access === 'write' && gainsControl(path));
  }

  const isLevelEnough = (path: string, access: Access) =>
    access === 'read' || projectHolding(path, situation.projects)?.level !== 'read';

  function placeAt(path: string): Place {
    const [read, write] = [chainAnswer(path, 'read', situation), chainAnswer(path, 'write', situation)];
    const isClosed = (read === 'denied' || read === 'asks') && !isGranted(path, 'read', read);
    // A scope closes everything outside itself, though its commands still need the system.
    if (isClosed) return { path, access: 'none', isLimit: !scope || isIn(roots, path) || isClosedByRule(path) };
    if (isGranted(path, 'write', write)) return { path, access: 'write' };
    return { path, access: isGranted(path, 'read', read) ? 'read' : 'none' };
  }

  const isClosedByRule = (path: string) =>
    ['denied', 'asks'].includes(chainAnswer(path, 'read', { ...situation, refuse: () => undefined }));

  // `rm`, `mv` and `sed -i` change a file's folder too. That can be opened only if no part of the line was left for the
  // sandbox to refuse.
  const isWithinLimits = (effect: Effect) =>
    effect.permissionType !== 'FileAccess' ||
    effect.speculative === true ||
    (effect.summary !== 'meets_secret' &&
      isGranted(effect.resource, effect.access, chainAnswer(effect.resource, effect.access, situation)));
  const written = widening.paths.filter(({ access }) => access === 'write');
  if (isFixed && written.length > 0 && effects?.every(isWithinLimits))
    parents.push(...written.map(({ path }) => parentOf(path)));

  const paths = [
    ...namedPaths(input),
    ...roots,
    ...tooLarge,
    ...reopened,
    ...parents,
    ...widening.paths.map(({ path }) => path),
  ];
  return {
    home: places.home,
    roots,
    isScoped: scope !== undefined,
    readsOnlyRoots: scope?.readsOnlyThese ?? false,
    scratch: places.scratch,
    places: [...new Set(paths)].filter((path) => !isWindowsPath(path)).map(placeAt),
    unrecordedInGit: tooLarge.filter((path) => !isIn(roots, path) && !isOpened(path, 'write')),
    opened: widening.paths.map((each) => ({
      ...each,
      isWhole: isSecret(each.path) || (each.access === 'write' && (isFixed || gainsControl(each.path))),
    })),
    wildcards: [...situation.rules.all, ...situation.remembered]
      .flatMap(({ pattern, result }) => (result === 'Allowed' ? [] : pattern))
      .concat(input.closed ?? [])
      .filter((pattern) => 'glob' in pattern),
    toolchains: situation.folders.filter(isToolchain).map(({ folder }) => folder),
    placeAt,
    searched: effects?.filter(maySearchSecret).map(({ resource }) => resource) ?? [],
    parents,
    variables: [...widening.variables],
    hosts: [...widening.hosts],
    network: scope?.network ?? true,
    localDatabases: !scope && situation.packs.has('local-network'),
    cacheKey: JSON.stringify([project?.root ?? roots[0], scope && situation.agent.id, situation.distrusted]),
    ...line,
  };
}
