import type { Effect } from '../../shared/effect.ts';
import { invalid } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { msg } from '../../shared/messages/index.ts';
import type { Attempt } from '../../shared/request.ts';
import { dropStaleActions } from './actions/git-push.ts';
import { literal } from './argument.ts';
import { pathEffects } from './files.ts';
import { nameFilters } from './globs.ts';
import type { Place } from './machine.ts';
import { networkEffects, tunnelEffects, unknownHost } from './network.ts';
import { anchoredPath, expandHome } from './paths.ts';
import { withoutTypePrefix } from './patterns.ts';
import { notUnderstood } from './run-effect.ts';
import { commandEffects } from './shell/walk.ts';

const LEAVING_THE_SANDBOX: Effect = {
  permissionType: 'Function',
  resource: 'sandbox:leave',
  summary: 'leaves_sandbox',
  onceOnly: true,
};

function fileAccessEffects(
  path: string,
  { resource, access = 'write', search, namesOnly, deletes }: Attempt,
  place: Place,
): Effect[] {
  if (path.length > LIMITS.pathLength) throw invalid(msg('error.request.pathTooLong', { limit: LIMITS.pathLength }));
  if (/^file:\/\//i.test(resource)) return networkEffects(literal(resource), { access }, place) ?? [];
  if (place.cwd === undefined && anchoredPath(expandHome(path, place.machine.home), undefined) === undefined) {
    throw invalid(msg('error.request.noCwd', { path }));
  }
  return pathEffects(
    path,
    {
      access,
      namesOnly,
      deletes,
      isUncertain: !deletes,
      search: search && { ...search, names: nameFilters(search.names) },
    },
    place,
  );
}

function namedEffects(attempt: Attempt, place: Place): Effect[] {
  const { permissionType, access } = attempt;
  const resource = withoutTypePrefix(permissionType, attempt.resource);
  if (resource.trim() === '') throw invalid(msg('error.request.emptyResource'));
  switch (permissionType) {
    case 'CommandLine':
      return (attempt.shell ?? 'posix') === 'posix'
        ? dropStaleActions(commandEffects(resource, place))
        : [notUnderstood(resource, place.cwd)];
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

/** Everything that one attempt would do. Throws `invalid_request` for a resource that cannot be one, or is past a limit. */
export function effectsOf(attempt: Attempt, place: Place): Effect[] {
  const effects = namedEffects(attempt, place);
  return attempt.leavesSandbox ? [...effects, LEAVING_THE_SANDBOX] : effects;
}
