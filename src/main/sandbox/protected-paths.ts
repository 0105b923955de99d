// Which entries of a folder are secret or give control, by the lists that the chain uses.
import { folded } from '../../shared/paths.ts';
import type { EntryKind } from '../effects/machine.ts';
import { matchExactly, matchWithin } from '../effects/path-globs.ts';
import { joinPath } from '../effects/paths.ts';
import { mayBeTokenFile } from '../effects/secret-files.ts';
import {
  CONTROL_FOLDERS,
  CONTROL_PATHS,
  isSecret,
  isSecretPlace,
  ONCE_ONLY_FOLDERS,
  ONCE_ONLY_PATHS,
} from '../effects/sensitive-paths.ts';
import type { Finder, Listing } from '../effects/folder-index.ts';

export interface Find {
  path: string;
  kind: EntryKind;
  /**
   * - `secret`: by its name. Some are secret only while they hold a token.
   * - `control`: it gives control, with everything in it.
   * - `control-folder`: some names in it give control.
   * - `git-folder`: git would take it for a repository's own folder.
   * - `git-pointer`: a `.git` that leads to such a folder.
   * - `unreadable`: a folder that cannot be looked through.
   */
  role: 'secret' | 'control' | 'control-folder' | 'git-folder' | 'git-pointer' | 'unreadable';
  /** What a git folder holds. */
  entries?: Listing['entries'];
}

/** Git must write in `.git`, so its folders are looked at file by file. The rooted globs name the system's folders. */
const inProjects = (globs: readonly string[]) =>
  globs.filter((glob) => glob.startsWith('**/') && !/^\*\*\/\.git(\/|$)/.test(glob));

const CONTROL = matchWithin(inProjects([...ONCE_ONLY_PATHS, ...CONTROL_PATHS]));
const CONTROL_FOLDER = matchExactly(inProjects([...ONCE_ONLY_FOLDERS, ...CONTROL_FOLDERS]));

export const isControlPath = (path: string) => CONTROL.test(folded(path));

const isGitFolder = ({ entries }: Listing) =>
  entries.some(({ name }) => name === 'HEAD') && entries.some(({ name }) => name === 'objects' || name === 'commondir');

/**
 * A name may begin above `root`, as `.config/gh` does in `~/.config`. But where `root` itself is secret or gives control,
 * paths are matched from there on, so that a project is not closed for the name of a folder above it.
 */
export const protectedIn =
  (root: string): Finder<Find> =>
  (listing) => {
    const folder = listing.path.slice(root.length);
    const [aboveSecrets, aboveControl] = [isSecretPlace(root) ? '' : root, isControlPath(root) ? '' : root];
    if (isSecretPlace(aboveSecrets + folder)) return [];
    if (listing.isUnreadable) return [{ path: listing.path, kind: 'folder', role: 'unreadable' }];
    const finds: Find[] = isGitFolder(listing)
      ? [{ path: listing.path, kind: 'folder', role: 'git-folder', entries: listing.entries }]
      : [];
    if (/\/\.git(\/|$)/.test(folder)) return finds;

    const isInControl = isControlPath(aboveControl + folder);
    for (const { name, kind } of listing.entries) {
      const relative = `${folder}/${name}`;
      const add = (role: Find['role']) => finds.push({ path: joinPath(listing.path, name), kind, role });
      const isSecretFile = kind !== 'folder' && (isSecret(relative) || mayBeTokenFile(name));
      if (isSecretFile || isSecretPlace(aboveSecrets + relative)) add('secret');
      if (isInControl) continue;
      if (name === '.git' && kind !== 'folder') add('git-pointer');
      else if (isControlPath(aboveControl + relative)) add('control');
      else if (kind !== 'file' && CONTROL_FOLDER.test(folded(aboveControl + relative)))
        add(kind === 'link' ? 'control' : 'control-folder');
    }
    return finds;
  };
