// The effects of a git command that prints the repository's files or settings.
import type { FileEffect, FolderListing } from '../../../shared/effect.ts';
import { baseName, folded, parentOf } from '../../../shared/paths.ts';
import { literal, type Argument } from '../argument.ts';
import { fileEffects } from '../files.ts';
import type { Use } from '../use.ts';
import { repositoryAround, type Disk } from '../machine.ts';
import { absolutePath, joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { holdsToken, isTokenFile, textHoldsToken } from '../secret-files.ts';
import { isSecret } from '../sensitive-paths.ts';
import { gitSettings, type GitPlace, type Setting } from './git.ts';
import { everyLineOf, printedPaths, type ContentsQuery } from './printed-paths.ts';

const MOST_SECRETS = 50;

const read = (path: string) => ({ permissionType: 'FileAccess', access: 'read', resource: path, named: path }) as const;

/** The folders that these files would make, as a walk would list them. */
function listingOf(files: string[], root: string): FolderListing {
  const folders = new Map<string, ReturnType<FolderListing>>();
  const seen = new Set<string>();
  for (const file of files) {
    for (let path = file; path.length > root.length && !seen.has(path); path = parentOf(path)) {
      seen.add(path);
      const entries = folders.get(folded(parentOf(path))) ?? [];
      folders.set(folded(parentOf(path)), entries);
      entries.push({ name: baseName(path), kind: path === file ? 'file' : 'folder' });
    }
  }
  return (folder) => folders.get(folded(folder)) ?? [];
}

/** Whether any version of a settings file holds a token, or git cannot tell. */
async function everHeldToken(file: string, git: GitPlace, root: string, disk: Disk): Promise<boolean> {
  if (holdsToken(file, disk)) return true;
  const text = await everyLineOf(git, file.slice(root.length).replace(/^\//, ''));
  return text === undefined || textHoldsToken(text);
}

async function effectsOfPaths(
  paths: string[],
  git: GitPlace,
  root: string,
  disk: Disk,
): Promise<FileEffect[] | undefined> {
  if (paths.length === 0) return [];
  const files = paths.map((path) => joinPath(root, path));
  const candidates = files.filter((file) => isSecret(file) || isTokenFile(file));
  if (candidates.length > MOST_SECRETS) return undefined;
  const secrets: string[] = [];
  for (const file of candidates)
    if (!isTokenFile(file) || (await everHeldToken(file, git, root, disk))) secrets.push(file);
  const list = listingOf(files, root);
  const reaches = (path: string) => list(parentOf(path)).some(({ name }) => folded(name) === folded(baseName(path)));
  return [
    { ...read(root), summary: 'reads_repository', speculative: true, isFolder: true, tree: { reaches, list } },
    ...secrets.map((file): FileEffect => ({
      ...read(file),
      summary: 'prints_secret',
      sensitive: 'secret',
      incidental: true,
    })),
  ];
}

type LookUp = (git: GitPlace, root: string) => Promise<FileEffect[] | undefined>;

function withLookUp(place: Place, key: string, lookUp: LookUp | undefined): FileEffect[] {
  const { cwd, machine } = place;
  // Another machine's repository cannot be checked, so this counts as a search there.
  if (!machine.isLocal)
    return fileEffects(literal('.'), { access: 'read', search: { hidden: true, obeysGitignore: true } }, place);
  if (!cwd) return [];
  const root = repositoryAround(cwd, machine.disk) ?? cwd;
  if (machine.disk.kind(root) !== 'folder') return [];
  const folder = machine.disk.kind(cwd) === 'folder' ? cwd : root;
  const run = lookUp && (() => lookUp({ folder, home: machine.home }, root));
  // It is marked as a secret too, since a sandbox cannot hide a file in the history.
  return [
    { ...read(root), summary: 'prints_unchecked', opaque: true, sensitive: 'secret', lookUp: run && { key, run } },
  ];
}

/** Without a query, nothing can tell which files are printed, so a person is asked. */
export const printedFileEffects = (query: ContentsQuery | undefined, place: Place): FileEffect[] =>
  withLookUp(
    place,
    JSON.stringify(query),
    query &&
      (async (git, root) => {
        // In a folder that the line has yet to make, relative paths cannot be resolved.
        const paths = await printedPaths(
          git,
          git.folder === place.cwd ? query : { ...query, of: 'history', paths: [] },
        );
        return paths && effectsOfPaths(paths, git, root, place.machine.disk);
      }),
  );

/** One effect for each settings file in which a printed setting holds a token. */
export const printedSettingEffects = (isPrinted: (setting: Setting) => boolean, place: Place): FileEffect[] =>
  withLookUp(place, 'settings', async (git, root) => {
    const settings = await gitSettings(git);
    const files = settings
      ?.filter((each) => isPrinted(each) && textHoldsToken(`${each.name} = ${each.value}`))
      .map(({ file }) => absolutePath(file, root) ?? root);
    return (
      files && [...new Set(files)].map((file) => ({ ...read(file), summary: 'prints_token', sensitive: 'secret' }))
    );
  });

/** Like `fileEffects`. Reading the paths that git has listed also reads the ignored files that it tracks. */
export function usedFileEffects(argument: Argument, use: Use, place: Place): FileEffect[] {
  const origin = argument.computed?.origin;
  const effects = fileEffects(argument, use, place);
  if (origin?.kind !== 'paths' || !origin.areTracked || use.access !== 'read' || use.namesOnly) return effects;
  const paths = origin.search.names ?? [':/'];
  return [
    ...effects,
    ...printedFileEffects({ of: 'ignored', command: [], operands: [], paths }, { ...place, cwd: origin.cwd }),
  ];
}
