// Lines that the sandbox refuses to start, since its mounts would silently change what they do.
import { isWithin } from '../../shared/paths.ts';
import type { Layout } from './layout.ts';
import type { Profile } from './profile.ts';

/** Why the line cannot run as a whole, for the model to read. */
export function misfitOf({ isFixed, targets, recordsInGit, roots }: Profile, layout: Layout): string | undefined {
  // A mount needs its path to exist, and a copy into an existing path lands elsewhere or loses its permissions.
  const premade = layout.entries.find(
    ({ path, access, isMissing }) => !isFixed && isMissing && access === 'write' && targets.includes(path),
  );
  if (premade) return `the sandbox lets a copy, move or link make ${premade.path} only in a line of file commands.`;

  if (!recordsInGit) return undefined;
  // The rest of a closed folder looks deleted once a path in it is open.
  const open = [...layout.entries.filter(({ access }) => access !== 'none').map(({ path }) => path), ...layout.folders];
  const partlyOpen = layout.entries.find(
    ({ path, access }) =>
      access === 'none' && roots.some((root) => isWithin(path, root)) && open.some((each) => isWithin(each, path)),
  );
  return (
    partlyOpen &&
    `git would take the other files in ${partlyOpen.path} as deleted, since the line uses that closed folder.`
  );
}
