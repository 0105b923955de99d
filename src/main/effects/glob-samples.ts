// Sensitive paths that a glob could match although they are not on the disk yet, or are on another machine.
import { segmentsOf } from '../../shared/paths.ts';
import { ofEveryClient } from '../clients/profiles.ts';
import { fitsInShell, fitsName, globMeets, type Glob } from './globs.ts';
import { globList } from './path-globs.ts';
import { joinPath } from './paths.ts';
import { CONTROL_FOLDERS, CONTROL_PATHS, ONCE_ONLY_FOLDERS, ONCE_ONLY_PATHS } from './sensitive-paths.ts';

const WELL_KNOWN_NAMES = [
  ...globList('.env .env.local .ssh .aws .gnupg .kube .npmrc .netrc .git'),
  ...ofEveryClient('loadedFromProject'),
  ...globList('.mcp.json .bashrc .zshrc .profile id_rsa id_ed25519'),
];

const CONTROL_SAMPLES = [...ONCE_ONLY_PATHS, ...ONCE_ONLY_FOLDERS, ...CONTROL_PATHS, ...CONTROL_FOLDERS]
  .filter((glob) => glob.startsWith('**/'))
  .map((glob) => segmentsOf(glob.replaceAll('*', '')));

const hasWildcard = (name: string) => /[*?]/.test(name);

/** Sample paths that a glob would match, preferring well-known sensitive names. A bare `*` yields no such name. */
export function samplePathsFor(glob: string): string[] {
  const spelled = (name: string) =>
    (/^[^*?]/.test(name) && WELL_KNOWN_NAMES.find((each) => name.length > 1 && fitsName(name, each))) || name;
  const path = glob
    .split('/')
    .map((name) => (hasWildcard(name) ? spelled(name) : name))
    .join('/');
  return [path.replace(/[*?]/g, 'x'), path.replace(/[*?]/g, '')];
}

/** The control paths that a glob spells in part, as `.cod*` spells `.codex`. Common ones, as `do*` and `etc/*`, spell none. */
export function controlPathsSpelledBy({ folder, names, isWindows }: Glob): string[] {
  const all = [...folder.split('/'), ...names];
  return all.flatMap((first, start) => {
    const isHidden = first.startsWith('.');
    if (!isHidden && hasWildcard(first)) return [];
    return CONTROL_SAMPLES.flatMap((sample) => {
      const part = all.slice(start, start + sample.length);
      if (!isHidden && part.some((name) => /^[*?]/.test(name))) return [];
      const fits = part.some(hasWildcard) && part.every((name, at) => fitsInShell(name, sample[at] ?? '', isWindows));
      const spelled = fits && all.toSpliced(start, part.length, ...sample.slice(0, part.length));
      return spelled ? spelled.join('/').replace(/[*?]/g, 'x') : [];
    });
  });
}

/** The control paths that a glob would match if its folder held every one of them. */
export const controlPathsMatchedBy = (glob: Glob): string[] =>
  CONTROL_SAMPLES.filter((sample) => sample.length === glob.names.length)
    .map((sample) => sample.reduce(joinPath, glob.folder))
    .filter((path) => globMeets(glob, path, false));
