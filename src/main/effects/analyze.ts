import type { Effect } from '../../shared/effect.ts';
import { invalid } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { flatMap } from '../../shared/lists.ts';
import { msg } from '../../shared/messages/index.ts';
import { isWindowsPath } from '../../shared/paths.ts';
import type { Attempt } from '../../shared/request.ts';
import { dropStaleActions } from './actions/git-push.ts';
import { literal } from './argument.ts';
import { pathEffects } from './files.ts';
import { nameFilters } from './globs.ts';
import { networkEffects, tunnelEffects, unknownHost } from './network.ts';
import { anchoredPath, expandHome } from './paths.ts';
import { withoutTypePrefix } from './patterns.ts';
import type { Dialect, Place } from './place.ts';
import { dropStaleLossChecks } from './programs/families/git-discards.ts';
import { notUnderstood } from './run-effect.ts';
import { commandEffects } from './shell/walk.ts';
import { withShareAccess } from './windows/path-effects.ts';

const LEAVING_THE_SANDBOX: Effect = {
  permissionType: 'Function',
  resource: 'sandbox:leave',
  summary: 'leaves_sandbox',
  onceOnly: true,
};

/** Whether not even the path's first folder exists, as with `/prisma/docs`. */
function hasNoExistingRoot({ resource, opaque }: Effect, { machine }: Place): boolean {
  const [top] = /^\/[^/]+/.exec(resource) ?? [];
  return (
    !opaque && top !== undefined && machine.isLocal && machine.disk.kind('/') === 'folder' && !machine.disk.kind(top)
  );
}

function fileAccessEffects(
  path: string,
  { resource, access = 'write', search, namesOnly, deletes, mayBeText }: Attempt,
  place: Place,
): Effect[] {
  if (path.length > LIMITS.pathLength) throw invalid(msg('error.request.pathTooLong', { limit: LIMITS.pathLength }));
  if (/^file:\/\//i.test(resource)) return networkEffects(literal(resource), { access }, place) ?? [];
  if (place.cwd === undefined && anchoredPath(expandHome(path, place.machine.home), undefined) === undefined) {
    throw invalid(msg('error.request.noCwd', { path }));
  }
  const use = {
    access,
    namesOnly,
    deletes,
    isUncertain: !deletes,
    search: search && { ...search, names: nameFilters(search.names) },
  };
  const effects = pathEffects(path, use, place);
  if (mayBeText && effects.every((effect) => hasNoExistingRoot(effect, place))) {
    // A server may take the text for a path from the project's top folder.
    const inProject = place.cwd ? pathEffects(place.cwd + path, use, place) : [];
    return [...effects, ...inProject.filter(({ opaque }) => !opaque)].map((effect) => ({
      ...effect,
      speculative: true,
    }));
  }
  if (mayBeText === 'cut') throw invalid(msg('error.request.argumentTooLong', { limit: LIMITS.pathLength }));
  return effects;
}

function namedEffects(attempt: Attempt, place: Place): Effect[] {
  const { permissionType, access, shell = 'posix' } = attempt;
  const resource = withoutTypePrefix(permissionType, attempt.resource);
  if (resource.trim() === '') throw invalid(msg('error.request.emptyResource'));
  switch (permissionType) {
    case 'CommandLine':
      return shell === 'unknown'
        ? [notUnderstood(resource, place.cwd)]
        : dropStaleLossChecks(dropStaleActions(commandEffects(resource, place, shell)), resource);
    case 'FileAccess':
      return fileAccessEffects(resource, attempt, place);
    case 'NetworkAccess':
      if (attempt.tunnel) return tunnelEffects(resource, attempt.tunnel);
      return networkEffects(literal(resource), { access: access ?? 'read' }, place) ?? [unknownHost(resource)];
    case 'Function':
      return [
        {
          permissionType,
          resource: resource.trim(),
          access,
          implied: attempt.implied,
          summary: resource.startsWith('mcp-relative-paths:') ? 'unplaced_path' : 'calls_tool',
        },
      ];
    case 'DataAccess':
      return [
        {
          permissionType,
          resource: resource.trim(),
          access,
          summary: access === 'read' ? 'reads_data' : 'changes_data',
        },
      ];
  }
}

/** Uses a separate resource name, so that an allow of the folder does not cover it but an answer can. */
function uncheckedSearch(effect: Effect): Effect[] {
  if (effect.permissionType !== 'FileAccess' || !effect.isUnchecked) return [];
  const [resource, { via }] = [`unchecked-search:${effect.resource}`, effect];
  return [
    { permissionType: 'DataAccess', access: 'read', resource, summary: 'searches_too_much', sensitive: 'secret', via },
  ];
}

/** Windows is known by the shape of the home folder or the working folder, or of a path that comes without one. */
function dialectOf(
  { permissionType, resource, shell = 'posix' }: Attempt,
  { machine, cwd }: Place,
): Dialect | undefined {
  const isCommand = permissionType === 'CommandLine';
  const isWindows =
    isWindowsPath(machine.home) ||
    (cwd !== undefined && isWindowsPath(cwd)) ||
    (permissionType === 'FileAccess' && /^(file:\/*)?([A-Z]:[\\/]|\\\\)/i.test(resource));
  if (!isWindows) return undefined;
  return !isCommand ? 'file-tool' : shell === 'posix' ? 'git-bash' : 'native';
}

/** Everything that one attempt would do. Throws `invalid_request` for a resource that cannot be one, or is past a limit. */
export function effectsOf(attempt: Attempt, place: Place): Effect[] {
  const dialect = dialectOf(attempt, place);
  const named = dialect
    ? namedEffects(attempt, { ...place, dialect }).flatMap((effect) => withShareAccess(effect, place))
    : namedEffects(attempt, place);
  const effects = flatMap(named, (effect) => [effect, ...uncheckedSearch(effect)]);
  return attempt.leavesSandbox ? [...effects, LEAVING_THE_SANDBOX] : effects;
}
