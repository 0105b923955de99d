import type { FsReadRestrictionConfig, FsWriteRestrictionConfig } from '@anthropic-ai/sandbox-runtime';
import { isWithin } from '../../../shared/paths.ts';
import { matchExactly } from '../../effects/path-globs.ts';
import { CONTROL_PATHS, ONCE_ONLY_PATHS } from '../../effects/sensitive-paths.ts';
import type { Entry, Layout } from '../layout.ts';

/** `/etc`, `/tmp` and `/var` are links, which must be readable for the paths that lead through them. */
const ALWAYS_READ = ['/dev', '/etc', '/tmp', '/var'];
const ALWAYS_WRITTEN = ['null', 'zero', 'tty', 'stdout', 'stderr', 'fd', 'dtracehelper'].map((name) => `/dev/${name}`);
/** Git must write in `.git`, and installing packages writes their programs. */
const WRITTEN_BY_TOOLS = /^(\.git|node_modules\/\.bin|\.?venv\/\w+)$/;

const inOneFolder = (globs: readonly string[]) =>
  globs
    .flatMap((glob) => (glob.startsWith('**/') ? [glob.slice(3)] : []))
    .filter((glob) => !WRITTEN_BY_TOOLS.test(glob));

const escapeGlob = (path: string) => path.replace(/[*?[]/g, '[$&]');

/** The disk usually ignores case, so `.CLAUDE` would serve as `.claude`. */
const inAnyCase = (glob: string) => glob.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

/** The paths in a project's folder that give control, whether they exist or not. */
function controlPaths(root: string, { opened }: Layout) {
  const written = opened.flatMap(({ path, access }) => (access === 'write' && isWithin(path, root) ? [path] : []));
  // The library lets nothing through a write deny, so the pattern around an allowed path is left out.
  const isOpened = (glob: string) => {
    const pattern = matchExactly([`/${glob}`, `/${glob}/**/*`]);
    return written.some((path) => pattern.test(path.slice(root.length).toLowerCase()));
  };
  const closedOf = (globs: readonly string[]) => inOneFolder(globs).filter((glob) => !isOpened(glob));
  const onceOnly = closedOf(ONCE_ONLY_PATHS);
  const globs = [...onceOnly, ...onceOnly.map(inAnyCase), ...closedOf(CONTROL_PATHS)];
  const isPattern = (glob: string) => /[*?[]/.test(glob);
  return {
    patterns: globs.filter(isPattern).map((glob) => `${escapeGlob(root)}/${glob}`),
    // For a literal path the library also keeps each folder above it from being replaced.
    literals: globs.filter((glob) => !isPattern(glob)).map((glob) => `${root}/${glob}`),
  };
}

/** macOS cannot show one path in place of another. So the real one is closed, and its stand-in is open where it lies. */
function withoutSources(entries: readonly Entry[]): Entry[] {
  return entries.flatMap((entry): Entry[] => {
    if (!entry.source) return [entry];
    const closed: Entry = { ...entry, access: 'none' };
    return entry.source.startsWith('/') ? [closed, { ...entry, path: entry.source }] : [closed];
  });
}

/**
 * A layout as sandbox-runtime's file settings. Its denies win over its allows, so a path that the layout opens inside a
 * closed one inside an open one stays closed.
 */
export function fileRules(layout: Layout, roots: readonly string[]) {
  const entries = withoutSources(layout.entries);
  const pathsWhere = (holds: (entry: Entry) => boolean) => entries.filter(holds).map(({ path }) => path);
  const writable = pathsWhere(({ access }) => access === 'write');
  const isInWritable = (path: string) => writable.some((folder) => isWithin(path, folder));
  const control = roots.filter(isInWritable).map((root) => controlPaths(root, layout));
  const readConfig: FsReadRestrictionConfig = {
    denyOnly: [],
    literalDenyOnly: ['/', ...pathsWhere(({ access }) => access === 'none')],
    literalAllowWithinDeny: [...ALWAYS_READ, ...pathsWhere(({ access }) => access !== 'none')],
  };
  const writeConfig: FsWriteRestrictionConfig = {
    // Despite its name, this only drops the library's own deny list, which it anchors at the gate's working folder.
    allowByDefault: true,
    allowOnly: [],
    literalAllowOnly: [...ALWAYS_WRITTEN, ...writable],
    denyWithinAllow: control.flatMap(({ patterns }) => patterns),
    literalDenyWithinAllow: [
      ...pathsWhere(({ path, access }) => access !== 'write' && isInWritable(path)),
      ...control.flatMap(({ literals }) => literals),
    ],
  };
  return { readConfig, writeConfig, writable };
}
