// What to record before a call, and what no undo of it can take back.
import type { Effect, FileEffect } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import type { OutsideEffect } from '../../shared/undo.ts';

export interface CallPlan {
  /** The project folders and worktrees that it runs in or names. Without `files`, the whole of one is recorded. */
  roots: { root: string; files?: string[] }[];
  /** The paths inside them that the call names for writing or deleting. */
  writes: string[];
  /** It changes nothing but `writes`, so any other change during it is somebody else's. */
  namesAll?: boolean;
}

const isWrite = (effect: Effect): effect is FileEffect =>
  effect.permissionType === 'FileAccess' && effect.access === 'write' && !effect.speculative;

const mayChangeFiles = (effect: Effect) =>
  effect.permissionType === 'CommandLine' && (effect.opaque || effect.nature === 'task' || effect.nature === 'other');

/** Git changes its own files without naming them. */
const writesUnnamed = (effect: Effect) =>
  effect.permissionType === 'CommandLine'
    ? mayChangeFiles(effect) || (effect.loose.program === 'git' && effect.nature !== 'reads')
    : effect.access === 'write' &&
      (effect.opaque === true || effect.speculative === true || /[*?[]/.test(effect.resource));

/** `rootOf` gives the project folder or worktree that holds a path. */
export function planCall(
  effects: readonly Effect[],
  cwd: string | undefined,
  rootOf: (path: string) => string | undefined,
): CallPlan {
  const written = effects.filter(isWrite);
  const commands = effects.filter(mayChangeFiles);
  const places = [
    ...commands.map((command) => ('cwd' in command ? command.cwd : undefined) ?? cwd),
    ...written.map(({ opaque, resource }) => (opaque ? cwd : resource)),
    // Code that runs in a temporary folder can still write to the project that the request came from.
    ...(commands.length > 0 ? [cwd] : []),
  ];
  const roots = [...new Set(places.flatMap((path) => (path ? (rootOf(path) ?? []) : [])))];
  const inside = written.filter(({ opaque, resource }) => !opaque && rootOf(resource) !== undefined);
  const writes = inside.map(({ resource }) => resource);
  const isEdit =
    effects.every(({ permissionType }) => permissionType !== 'CommandLine') && inside.every(({ tree }) => !tree);
  const filesIn = (root: string) => (isEdit ? writes.filter((path) => rootOf(path) === root) : undefined);
  return {
    roots: roots.map((root) => ({ root, files: filesIn(root) })),
    writes,
    namesAll: !effects.some(writesUnnamed),
  };
}

/** `effects` are those that will really happen. Paths in `kept` are recorded or disposable. */
export function effectsOutside(effects: readonly Effect[], kept: readonly string[]): OutsideEffect[] {
  return effects.flatMap((effect): OutsideEffect[] => {
    const what = effect.resource;
    if (effect.permissionType === 'CommandLine') {
      const isOutside = effect.sends ?? (effect.needsOutside && effect.nature !== 'reads');
      return (isOutside ?? effect.leavesSandbox) ? [{ kind: 'command', what }] : [];
    }
    if (effect.permissionType === 'Function') return what.startsWith('mcp:') ? [{ kind: 'command', what }] : [];
    if (effect.access !== 'write' || effect.speculative) return [];
    if (effect.permissionType !== 'FileAccess') return [{ kind: 'host', what }];
    return kept.some((folder) => isWithin(what, folder)) ? [] : [{ kind: 'path', what }];
  });
}

/** Makes the overwriting or deleting of something that no checkpoint holds a sensitive effect. */
export function markUnrecorded(
  effects: readonly Effect[],
  tooLarge: readonly string[],
  exists: (path: string) => boolean,
) {
  for (const effect of tooLarge.length > 0 ? effects.filter(isWrite) : []) {
    const { resource, tree, sensitive } = effect;
    const loses = (path: string) =>
      isWithin(resource, path)
        ? exists(resource)
        : tree && !tree.isUncertain && isWithin(path, resource) && tree.reaches(path);
    if (!sensitive && tooLarge.some(loses))
      Object.assign(effect, { sensitive: 'destroys_work', summary: 'changes_unrecorded' });
  }
}
