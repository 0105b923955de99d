import { isWithin } from '../../shared/paths.ts';
import type { AgentFacts } from '../access/facts.ts';
import type { RunScope } from './profile.ts';

function ofCredential({ scope }: AgentFacts): RunScope | undefined {
  if (scope.kind === 'standard') return undefined;
  const folders = 'folders' in scope ? scope.folders : 'folder' in scope ? [scope.folder] : [];
  return { folders, readsOnlyThese: scope.kind === 'task_bridge', network: true };
}

/** What a low-trust, task, watchdog or skill-test run is confined to. Nothing for an ordinary caller. */
export function runScopeOf(facts: AgentFacts): RunScope | undefined {
  const scope = ofCredential(facts);
  if (!facts.lowTrust) return scope;
  const { workspace } = facts.lowTrust;
  const within = (inner: readonly string[], outer: readonly string[]) =>
    inner.filter((path) => outer.some((folder) => isWithin(path, folder)));
  const folders = scope ? [...within(scope.folders, workspace), ...within(workspace, scope.folders)] : workspace;
  return { folders, readsOnlyThese: true, network: false };
}
