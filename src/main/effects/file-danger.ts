// Whether using a path reads or writes a secret, or gains control.
import type { FileEffect } from '../../shared/effect.ts';
import { isWindowsPath, mayBeWithin, parentOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import { repositoryAround, type Relocation } from './machine.ts';
import type { Place } from './place.ts';
import { usualPaths } from './relocations.ts';
import { isSecretToRead } from './secret-files.ts';
import { gainsControl, hasUnsafeName, holdsPrograms, isOnceOnly, isSecret, isSecretPlace } from './sensitive-paths.ts';
import type { Use } from './use.ts';

type Danger = Partial<Pick<FileEffect, 'sensitive' | 'summary' | 'onceOnly'>>;

const READS_SECRET: Danger = { sensitive: 'secret', summary: 'reads_secret' };

/** By the paths' text alone. */
export function dangerOfNames(paths: string[], use: Use): Danger {
  if (use.access === 'read') return paths.some(use.namesOnly ? isSecretPlace : isSecret) ? READS_SECRET : {};
  const isTricky = !use.deletes && paths.some(hasUnsafeName);
  const replacesPrograms = use.search && !use.deletes && paths.some(holdsPrograms);
  if (isTricky || replacesPrograms || (!use.makesFolder && paths.some(gainsControl))) {
    return { sensitive: 'gains_control', summary: 'writes_control', onceOnly: paths.some(isOnceOnly) || undefined };
  }
  return paths.some(use.makesFolder ? isSecretPlace : isSecret)
    ? { sensitive: 'secret', summary: 'writes_secret' }
    : {};
}

/** Those of the home folder, and of the project and the repository around the path and around the working folder. */
export function relocationsNear(path: string, access: Access, { machine, cwd, projectRoot }: Place): Relocation[] {
  const roots: string[] = [];
  const around = machine.repositoryAround ?? repositoryAround;
  for (const each of cwd ? [path, cwd] : [path])
    for (const root of [projectRoot?.(each), around(each, machine.disk)])
      if (root !== undefined && !roots.includes(root)) roots.push(root);
  const at = (root: string) => machine.relocations?.(root, access) ?? [];
  return roots.length > 1 ? roots.flatMap(at) : at(roots[0] ?? machine.home);
}

const STALE_LOCK_MS = 30_000;

/** Deleting the lock that a crashed git left behind, or making a new secret file in scratch. */
function isHarmlessWrite(path: string, { deletes, search }: Use, { machine, isScratch }: Place): boolean {
  const { disk, isLocal } = machine;
  if (!isLocal || search) return false;
  if (!deletes)
    return (
      !disk.kind(path) &&
      isSecret(path) &&
      isScratch(path) &&
      !gainsControl(path) &&
      !isSecretPlace(path) &&
      !hasUnsafeName(path)
    );
  const isLock = /\/\.git\/(worktrees\/[^/]+\/)?index\.lock$/.test(path) && disk.kind(parentOf(path)) === 'folder';
  return isLock && Date.now() - (disk.stats(path)?.ctimeMs ?? 0) > STALE_LOCK_MS;
}

const isStartingFolder = (folder: string, { cwd, projectRoot }: Place) =>
  [cwd, projectRoot?.(folder)].some((each) => each !== undefined && mayBeWithin(each, folder));

/** Windows runs `git.js` for `git` as it would `git.cmd`. Away from where commands start, that is an ordinary source file. */
const asCommandScript = (path: string) => path.replace(/\.js$/i, '.cmd');

/** By every path that the file goes by, and for some settings files by their contents. */
export function dangerOfFile(resource: string, named: string, use: Use, place: Place): Danger {
  const relocations = relocationsNear(resource, use.access, place);
  if (use.access === 'read' && !use.namesOnly)
    return isSecretToRead(resource, place.machine.disk, relocations, [named]) ? READS_SECRET : {};
  // Replacing a folder replaces the relocated files in it. The working folder and those above it are left out, as
  // they are for the files that lie in their usual place, or `prettier --write .` would always ask.
  const mayReplace = use.access === 'write' && !(place.cwd && mayBeWithin(place.cwd, resource));
  const inside = mayReplace ? relocations.filter(({ path }) => mayBeWithin(path, resource)) : [];
  const aliases = [named, ...usualPaths(resource, relocations), ...inside.map(({ usual }) => usual)];
  if (isWindowsPath(resource) && isStartingFolder(parentOf(resource), place)) aliases.push(asCommandScript(resource));
  const paths = [resource, ...aliases.filter((path) => path !== resource)];
  const danger = dangerOfNames(paths, use);
  const mayBeHarmless = danger.sensitive && use.access === 'write' && paths.length === 1;
  return mayBeHarmless && isHarmlessWrite(resource, use, place) ? {} : danger;
}
