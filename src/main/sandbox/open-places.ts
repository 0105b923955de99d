// Opens the folders that a profile grants.
import { isWithin } from '../../shared/paths.ts';
import { canBeProject } from '../../shared/project.ts';
import { realPath, repositoryAround, type Disk } from '../effects/machine.ts';
import { absolutePath } from '../effects/paths.ts';
import type { FolderIndex } from '../effects/folder-index.ts';
import { EMPTY_FOLDER, type Layout, type Start } from './layout.ts';
import type { PathAccess, Profile } from './profile.ts';
import { confirmedGitFolders } from './repositories.ts';
import type { Survey } from './survey.ts';

export const outermost = (folders: string[]) =>
  [...new Set(folders)].filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));

const isFolderToMake = ({ path, isFolder }: Pick<PathAccess, 'path' | 'isFolder'>) =>
  isFolder ?? !/\.\w+$|\/hooks\/[^/]+$/.test(path);

/** Returns the indexes of the folders that were opened. */
export async function openPlaces(layout: Layout, profile: Profile, disk: Disk, survey: Survey): Promise<FolderIndex[]> {
  const { places, roots, scratch, parents, opened } = profile;
  const folders: string[] = [];
  for (const { path, access, isLimit } of places.toSorted((a, b) => a.path.length - b.path.length)) {
    // A closed place is kept even where nothing around it is open yet, since a system folder may hold it.
    if (access === layout.accessAt(path) && !isLimit && path !== profile.home) continue;
    const kind = disk.kind(path);
    // The command's own effect knows better than a comment whether the path will be a folder.
    const given = opened.filter((each) => each.path === path);
    const toMake =
      given.find(({ isFolder }) => isFolder !== undefined) ??
      given[0] ??
      (parents.includes(path) && { path, isFolder: true });
    if (!kind && !(toMake && access === 'write')) continue;
    // An allow that followed links would widen when confined code re-pointed one.
    if (realPath(path, disk) !== path) continue;
    const isFolder = kind ? kind === 'folder' : Boolean(toMake && isFolderToMake(toMake));
    layout.set({ path, access, isFolder, isMissing: !kind });
    if (kind === 'folder' && access !== 'none' && !scratch.includes(path) && !parents.includes(path))
      folders.push(path);
  }
  const projects = outermost(roots.filter((root) => disk.kind(root) === 'folder'));
  const others = outermost(folders).filter((folder) => !projects.some((root) => isWithin(folder, root)));
  const all = [...projects, ...others];
  const indexes = await Promise.all(all.map((folder) => survey.index(folder, projects.includes(folder))));
  // Its secrets cannot be known, so it stays closed.
  for (const path of all.filter((_, at) => !indexes[at])) layout.set({ path, access: 'none', isFolder: true });
  return indexes.filter((index) => index !== undefined);
}

/** Opens again what was allowed inside a folder that is protected as a whole, such as one git hook. */
export function reopenAllowed(layout: Layout, { opened, places }: Profile, disk: Disk): void {
  for (const each of opened) {
    const { path } = each;
    const around = layout.entryFor(path);
    const isGranted = places.some((place) => place.path === path && place.access === 'write');
    if (each.access !== 'write' || !isGranted || around?.access !== 'read' || around.source) continue;
    if (around.path === path || realPath(path, disk) !== path) continue;
    const kind = disk.kind(path);
    layout.set({ path, access: 'write', isFolder: kind ? kind === 'folder' : isFolderToMake(each), isMissing: !kind });
  }
}

/** A project may be a worktree, or a folder of a larger checkout. Git must then reach more than the project. */
export async function openRepositories(
  layout: Layout,
  { roots, readsOnlyRoots, home, places, unrecordedInGit }: Profile,
  indexes: FolderIndex[],
  disk: Disk,
  survey: Survey,
) {
  const checkouts = new Map<string, { own: string; shared: string }>();
  for (const root of roots) {
    const checkout = repositoryAround(root, disk);
    const folders = checkout && canBeProject(checkout, home) && confirmedGitFolders(checkout, disk);
    if (!folders || (readsOnlyRoots && checkout !== root)) continue;
    checkouts.set(checkout, folders);
    for (const [path, access] of [
      [checkout, 'read'],
      [folders.shared, layout.accessAt(root)],
    ] as const) {
      const isLimited = places.some((place) => place.isLimit && isWithin(path, place.path));
      if (isLimited || indexes.some(({ root }) => isWithin(path, root) && path !== folders.shared)) continue;
      if (roots.some((each) => isWithin(path, each))) continue;
      layout.set({ path, access, isFolder: true });
      const index = !indexes.some(({ root }) => isWithin(path, root)) && (await survey.index(path, true));
      if (index) indexes.push(index);
    }
  }
  for (const path of unrecordedInGit)
    if (disk.kind(path)) layout.restrict({ path, access: 'read', isFolder: disk.kind(path) === 'folder' });
  return checkouts;
}

/** A temporary folder that is closed is replaced by an empty one, since most programs need one. */
export function openScratch(layout: Layout, { scratch }: Profile, { environment, writes }: Start, disk: Disk): void {
  const named = absolutePath(environment.TMPDIR ?? '', undefined);
  const folders = [...scratch, ...(named ? [realPath(named, disk)] : [])];
  for (const path of folders)
    if (layout.accessAt(path) === 'none' && disk.kind(path) === 'folder')
      layout.set({ path, access: 'write', isFolder: true, source: EMPTY_FOLDER });
  if (writes && layout.accessAt(writes) !== 'write' && !disk.kind(writes))
    layout.set({ path: writes, access: 'write', isFolder: false, isMissing: true, isKept: true });
}
