import type { FileEffect } from '../../shared/effect.ts';
import { LIMITS } from '../../shared/limits.ts';
import { isWindowsPath, isWithin, segmentsOf } from '../../shared/paths.ts';
import type { Summary } from '../../shared/messages/effects.ts';
import { literal, type Argument, type Origin } from './argument.ts';
import { dangerOfFile, dangerOfNames, relocationsNear } from './file-danger.ts';
import { controlPathsMatchedBy, controlPathsSpelledBy, samplePathsFor } from './glob-samples.ts';
import { fitsName, globMatches, globMeets, type Glob } from './globs.ts';
import { realPath } from './machine.ts';
import { anchoredPath, expandHome, hasWindowsRoot, joinPath, withoutClimbs } from './paths.ts';
import { type Place, scanFolder } from './place.ts';
import { searchReaches, type Search } from './search/search.ts';
import { isSecret, isSecretName } from './sensitive-paths.ts';
import type { Use } from './use.ts';
import { windowsEffects } from './windows/path-effects.ts';
import { windowsReadings } from './windows/readings.ts';

const NOT_A_FILE = {
  read: /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/\d+)$/,
  // Another descriptor may lead to a file that was opened for reading.
  write: /^\/dev\/(null|zero|tty|std(out|err)|fd\/(1|2|63))$/,
};

function summaryOf({ access, namesOnly, deletes, summary }: Use, isMany: boolean): Summary {
  if (summary) return summary;
  if (access === 'read') return namesOnly ? 'lists' : isMany ? 'searches' : 'reads_file';
  if (deletes) return isMany ? 'deletes_files' : 'deletes_file';
  return isMany ? 'writes_files' : 'writes_file';
}

const effectOn = (resource: string, named: string, use: Use, isMany: boolean): FileEffect => ({
  permissionType: 'FileAccess',
  resource,
  named,
  access: use.access,
  namesOnly: use.namesOnly,
  summary: summaryOf(use, isMany),
});

/** Another machine's folder cannot be checked for secrets, so a person decides, once for each project. */
function remoteSearchEffects(folder: FileEffect, use: Use, search: Search, place: Place): FileEffect[] {
  const project = place.projectRoot?.(folder.resource);
  const readsEnvFiles =
    search.hidden && !search.obeysGitignore && (search.names?.some((glob) => fitsName(glob, '.env')) ?? true);
  if (readsEnvFiles && !project) return [{ ...folder, opaque: true, summary: 'searches_unseen' }];
  const root = project ?? folder.resource;
  const summary = project ? 'searches_remote_project' : 'searches_unseen';
  return [folder, { ...effectOn(root, root, use, true), isFolder: true, sensitive: 'secret', summary }];
}

/** The folder's own effect, and one for each secret file or link that a search of it would read. */
function searchEffects(folder: FileEffect, use: Use, search: Search, place: Place): FileEffect[] {
  if (use.access !== 'read' || use.namesOnly || folder.sensitive) return [folder];
  const { isLocal, disk } = place.machine;
  const finds = scanFolder(folder.resource, search, place, relocationsNear(folder.resource, 'read', place));
  const hasNoSecret = disk.kind(folder.resource) === 'folder' && finds.isComplete && finds.secrets.length === 0;
  // A name filter that matches secret files counts as reading one, unless the disk shows that there is none.
  const sought = search.names?.find((glob) => samplePathsFor(glob).some(isSecretName));
  const path = sought && !hasNoSecret ? joinPath(folder.resource, sought) : undefined;
  if (path) return [folder, { ...effectOn(path, path, use, false), sensitive: 'secret', summary: 'reads_secret' }];
  if (!isLocal) return remoteSearchEffects(folder, use, search, place);
  if (finds.hasTrickyName || (search.becomesWords && !finds.isComplete))
    return [{ ...folder, opaque: true, summary: 'computed_path' }];
  const secrets = finds.secrets.map((path): FileEffect => ({
    ...effectOn(path, path, use, false),
    sensitive: 'secret',
    summary: 'meets_secret',
    incidental: true,
  }));
  const linked = finds.links.flatMap((path) =>
    namedEffects(path, { ...use, search: { ...search, followsLinks: false } }, place),
  );
  return [finds.isComplete ? folder : { ...folder, isUnchecked: true }, ...secrets, ...linked];
}

function resourceEffects(resource: string, named: string, use: Use, place: Place): FileEffect[] {
  const { disk, scratch } = place.machine;
  const kind = disk.kind(resource);
  const search = kind === 'file' ? undefined : use.search;
  const effect = effectOn(resource, named, use, search !== undefined);
  effect.isFolder = kind === 'folder' || use.makesFolder;
  if (use.deletes && search && (scratch.includes(resource) || !place.isScratch(resource)))
    effect.sensitive = 'destroys_work';
  Object.assign(effect, dangerOfFile(resource, named, use, place));
  if (!search) return [effect];
  const reaches = (path: string) => searchReaches(path, resource, search, disk);
  const list = place.machine.isLocal ? (folder: string) => disk.list(folder) : undefined;
  const searches = kind === 'folder' ? [search] : undefined;
  const mayAddFiles = use.access === 'write' && !use.deletes && (kind === 'folder' || !use.isUncertain);
  effect.tree = { reaches, list, searches, mayAddFiles, isUncertain: use.isUncertain };
  return searchEffects(effect, use, search, place);
}

function namedEffects(anchored: string, use: Use, place: Place): FileEffect[] {
  const { disk } = place.machine;
  const named = withoutClimbs(anchored);
  if (NOT_A_FILE[use.access].test(named) && !use.deletes) return [];
  // The system follows a link before `..`; many programs drop the `..` first.
  const bySystem = realPath(anchored, disk);
  const byProgram = anchored.includes('/..') ? realPath(named, disk) : bySystem;
  const effects = resourceEffects(bySystem, named, use, place);
  return byProgram === bySystem ? effects : [...effects, ...resourceEffects(byProgram, named, use, place)];
}

/** What a wildcard writes on another machine cannot be listed, so a project is taken to have every control file. */
function assumedMatches(glob: Glob, use: Use, { machine, projectRoot }: Place): string[] {
  if (machine.isLocal || use.access !== 'write' || use.deletes || projectRoot?.(glob.folder) !== glob.folder) return [];
  return controlPathsMatchedBy(glob);
}

function globEffects(anchored: string, use: Use, place: Place): FileEffect[] {
  const { disk } = place.machine;
  const cut = anchored.lastIndexOf('/', anchored.search(/[*?]/));
  const [head, names] = [anchored.slice(0, cut + 1), segmentsOf(anchored.slice(cut))];
  const named = withoutClimbs(head);
  const isWindows = use.expandsWildcards === true || place.dialect === 'native';
  const glob: Glob = { folder: realPath(head, disk), names, isWindows };
  const whole = names.reduce(joinPath, glob.folder);
  // Some shells let `.*` match the parent.
  const mayClimb = names.some(
    (name) => name === '..' || (name.startsWith('.') && fitsName(name, '..') && (name !== names.at(-1) || use.search)),
  );
  const matches = mayClimb ? undefined : globMatches(glob, disk);
  if (!matches) return unknownPath(whole, use, place);

  const isDeep = use.search !== undefined;
  const effect: FileEffect = {
    ...effectOn(glob.folder, named, use, true),
    tree: {
      reaches: (path) => globMeets(glob, path, isDeep),
      list: place.machine.isLocal ? (folder) => disk.list(folder) : undefined,
    },
  };
  const isEverything = place.machine.scratch.includes(glob.folder) && /^[*?.]/.test(names[0] ?? '');
  if (use.deletes && (isEverything || !place.isScratch(glob.folder))) effect.sensitive = 'destroys_work';
  const samples = [...samplePathsFor(whole), ...assumedMatches(glob, use, place)];
  if (use.access === 'write') samples.push(glob.folder, ...controlPathsSpelledBy(glob));
  const aimedAt = dangerOfNames(samples, use);
  // Named by its pattern, so that a rule for the folder does not count as naming it exactly.
  const aimed = aimedAt.sensitive ? [{ ...effectOn(whole, whole, use, false), ...aimedAt }] : [];

  const isPlain = (each: FileEffect) =>
    each.resource === each.named &&
    (!each.sensitive || each.sensitive === 'destroys_work') &&
    !each.opaque &&
    !each.isUnchecked;
  const notable = matches.flatMap((path) => namedEffects(path, use, place)).filter((each) => !isPlain(each));
  // On another machine, what a wildcard matches is as unknown as what a search finds.
  const atAnyDepth =
    names.includes('**') || (!place.machine.isLocal && !aimedAt.sensitive)
      ? searchEffects(effect, use, { hidden: isWindows, names: isDeep ? undefined : names.slice(-1) }, place)
      : [effect];
  return [...atAnyDepth, ...aimed, ...notable];
}

function unknownPath(text: string, use: Use, { cwd, dialect }: Place): FileEffect[] {
  // Listing names needs no permission beyond the working folder's, unless it contacts a share's host.
  if (use.namesOnly && cwd && !(dialect && text.startsWith('//'))) return [effectOn(cwd, cwd, use, true)];
  return [
    {
      ...effectOn(text, text, use, false),
      summary: 'computed_path',
      ...dangerOfNames([`/${text}`], use),
      opaque: true,
    },
  ];
}

function computedEffects(
  { text, computed }: Required<Pick<Argument, 'text' | 'computed'>>,
  use: Use,
  place: Place,
): FileEffect[] {
  const { lead, origin } = computed;
  const written = expandHome(lead.slice(0, lead.lastIndexOf('/') + 1), place.machine.home);
  const folder =
    lead === ''
      ? undefined
      : place.dialect
        ? windowsReadings(written || '.', place).sure[0]
        : anchoredPath(written, place.cwd);
  const rest = text.slice(lead.lastIndexOf('/') + 1);
  if (use.access === 'read' && origin.kind === 'paths') {
    const search = {
      ...(use.search ? { hidden: true } : { ...origin.search, followsLinks: true }),
      becomesWords: true,
    };
    // Relative paths are read from where the reader runs, which need not be where they were found.
    return [...new Set([origin.cwd, place.cwd])].flatMap((cwd) =>
      origin.roots.flatMap((root) => fileEffects(root, { ...use, search }, { ...place, cwd })),
    );
  }
  const base = folder ?? place.cwd;
  const pathWithoutTokens = origin.kind === 'token' ? lead.slice(lead.lastIndexOf('/') + 1) + (origin.tail ?? '') : '';
  const staysInFolder = [rest, pathWithoutTokens].every((path) => !path.includes('..') && !isSecret(`/${path}`));
  if (use.access === 'read' && origin.kind === 'token' && base && staysInFolder) {
    const searching = { ...use, search: { hidden: true, followsLinks: true } };
    return place.dialect ? pathEffects(written || '.', searching, place) : namedEffects(base, searching, place);
  }
  const real = folder && realPath(folder, place.machine.disk);
  return unknownPath(real ? joinPath(real, rest) : text, use, place);
}

/** A computed Windows path with its backslashes as slashes. After `C:` alone, not even its folder is known. */
function withSlashes(text: string, computed: NonNullable<Argument['computed']>) {
  const slashed = (part: string) => part.replaceAll('\\', '/');
  const { origin } = computed;
  const lead = slashed(computed.lead);
  const tail = origin.kind === 'token' && slashed(origin.tail ?? '');
  const isLost = /^[A-Za-z]:[^/]*$|^\/\/[^/]*(\/[^/]*)?$/.test(lead) || (lead === '' && tail && /^[/:]/.test(tail));
  const known: Origin = isLost ? { kind: 'unknown' } : tail ? { ...origin, kind: 'token', tail } : origin;
  return { text: slashed(text), computed: { ...computed, lead, origin: known } };
}

/**
 * A POSIX system takes `C:/a` for a file in a folder named `C:`. That reading needs a permission only where `..` or a
 * link leads it out of that folder.
 */
function posixEffects(path: string, { cwd, machine }: Place, effectsFrom: (cwd: string) => FileEffect[]): FileEffect[] {
  if (cwd === undefined || isWindowsPath(cwd) || isWindowsPath(machine.home)) return [];
  const folder = joinPath(path[0] === '/' ? '/' : cwd, segmentsOf(path)[0] ?? '');
  return effectsFrom(cwd).map((effect) =>
    isWithin(effect.resource, folder) ? { ...effect, speculative: true } : effect,
  );
}

/** The effects of using one argument as a path. */
export function fileEffects(argument: Argument, use: Use, place: Place): FileEffect[] {
  const { text, computed, isGlob } = argument;
  if (text.length > LIMITS.pathLength) return unknownPath(`${text.slice(0, 200)}…`, use, place);
  if (computed) return computedEffects(place.dialect ? withSlashes(text, computed) : { text, computed }, use, place);
  if (text.includes('\0')) return unknownPath(text, use, place);
  const effectsAt = (anchored: string, at: Place) =>
    (isGlob || use.expandsWildcards) && /[*?]/.test(anchored)
      ? globEffects(anchored, use, at)
      : namedEffects(anchored, use, at);
  const path = expandHome(text, place.machine.home);
  const effectsFrom = (cwd: string | undefined) => {
    const anchored = anchoredPath(path, cwd);
    return anchored === undefined ? unknownPath(text, use, place) : effectsAt(anchored, place);
  };
  const onWindows = place.dialect && (windowsEffects(path, use, place, effectsAt) ?? unknownPath(text, use, place));
  if (!hasWindowsRoot(path)) return onWindows ?? effectsFrom(place.cwd);
  return [...(onWindows ?? effectsFrom(undefined)), ...posixEffects(path, place, effectsFrom)];
}

export const pathEffects = (path: string, use: Use, place: Place): FileEffect[] =>
  fileEffects(literal(path), use, place);
