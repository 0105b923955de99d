import { isWithin, parentOf } from '../../../../shared/paths.ts';
import { gitFolders } from '../../git-includes.ts';
import { realPath, repositoryAround } from '../../machine.ts';
import { joinPath } from '../../paths.ts';
import type { Invocation } from '../invocation.ts';

/** The hooks that each subcommand may run. */
const HOOKS: Partial<Record<string, RegExp>> = {
  commit: /commit|post-rewrite/,
  push: /pre-push/,
  checkout: /post-checkout/,
  switch: /post-checkout/,
  worktree: /post-checkout/,
  merge: /merge|commit-msg/,
  pull: /merge|commit|rebase|post-(rewrite|checkout)/,
  rebase: /commit|rebase|post-(rewrite|checkout)/,
  'cherry-pick': /commit/,
  revert: /commit/,
  am: /applypatch/,
};

function triggersHook(call: Invocation): boolean {
  const names = HOOKS[call.subcommands[0] ?? ''];
  const { machine } = call.place;
  const root = names && call.cwd && repositoryAround(call.cwd, machine.disk);
  if (!root) return false;
  const usual = joinPath(root, '.git/hooks');
  const moved = (machine.relocations?.(root, 'write') ?? []).filter((each) => each.usual === usual);
  const folders = [joinPath(gitFolders(root, machine.disk).shared, 'hooks'), ...moved.map(({ path }) => path)];
  const hooks = folders.flatMap((folder) => machine.disk.list(realPath(folder, machine.disk)));
  return hooks.some(({ name }) => names.test(name) && !name.endsWith('.sample'));
}

/** Whether git would use a repository that confined code could have made, in scratch or below a project's top folder. */
function usesWritableRepository({ cwd, place }: Invocation): boolean {
  const { disk } = place.machine;
  if (!cwd) return true;
  const project = place.projectRoot?.(cwd);
  if (!project && !place.isScratch(cwd)) return false;
  for (let folder = cwd; folder !== project && parentOf(folder) !== folder; folder = parentOf(folder)) {
    // A folder that holds `HEAD` may be a bare repository.
    if (disk.kind(joinPath(folder, 'HEAD'))) return true;
    if (!disk.kind(joinPath(folder, '.git'))) continue;
    // A submodule or a worktree keeps its settings in the project's own `.git`.
    return !project || !isWithin(gitFolders(folder, disk).own, gitFolders(project, disk).shared);
  }
  return false;
}

/** A hook usually runs the project's tests or linters, and a repository's settings can name any program. */
export function markProjectCode(call: Invocation) {
  if (triggersHook(call) || usesWritableRepository(call)) call.effect.runsProjectCode = true;
}
