import { isWindowsPath } from '../../../shared/paths.ts';
import type { Access } from '../../../shared/permission.ts';
import type { Scope } from '../../../shared/rule.ts';
import { braceAlternatives } from '../../effects/globs.ts';
import { absolutePath } from '../../effects/paths.ts';
import type { Anchors } from '../../rules/files/importer.ts';
import type { Translation } from '../../rules/files/translation.ts';

/** One slash means the project to Claude Code, but people write these meaning the root. */
const LOOKS_ABSOLUTE = /^\/(Users|home|root|etc|var|usr|opt|tmp|private|mnt|proc|sys|dev|System|Library|Volumes)\//;

/** `//` begins at the root, `~/` at home, and anything else in the project. `//c/` is a Windows drive. */
function anchored(specifier: string, { home, root }: Anchors): [folder: string | undefined, rest: string] {
  const [drive, letter] =
    (isWindowsPath(home) && /^\/\/([a-z])\//i.exec(specifier)) || /^([a-z]):\//i.exec(specifier) || [];
  if (drive && letter) return [`${letter.toUpperCase()}:/`, specifier.slice(drive.length)];
  if (specifier.startsWith('//')) return ['/', specifier.slice(2)];
  if (/^~(\/|$)/.test(specifier)) return [home, specifier.slice(2)];
  return [root, specifier.replace(/^\.?\//, '')];
}

function scopeOf(folder: string, rest: string, access: Access | undefined): Scope {
  const resourcePrefix = absolutePath(`./${rest}`, folder) ?? '';
  return { permissionType: 'FileAccess', resourcePrefix, access, ...(/[*?]/.test(rest) && { wildcards: true }) };
}

const WHOLE_TREE = /(^|\/)\*\*(\/\*)?\/?$|\/$/;
const isLoneName = (rest: string) => /^[^/]+$/.test(rest) && !/^\.\.?$/.test(rest);

/** The pattern follows .gitignore. The allow never comes out wider. */
export function allowedPath(specifier: string, access: Access, anchors: Anchors): Translation {
  const [folder, written] = anchored(specifier, anchors);
  if (folder === undefined) return { note: 'needs_project' };
  if (/[[\]{}\\]/.test(written) || /[*?]/.test(folder)) return { note: 'wildcard' };
  const rest = written.replace(WHOLE_TREE, '');
  if (WHOLE_TREE.test(specifier)) return { scope: scopeOf(folder, rest, access) };
  const isAnywhere = specifier === rest && isLoneName(rest);
  if (isAnywhere && /[*?]/.test(rest)) return { scope: { ...scopeOf(folder, `**/${rest}`, access), exact: true } };
  return { scope: { ...scopeOf(folder, rest, access), exact: true }, ...(isAnywhere && { note: 'narrower' }) };
}

function deniedPattern(specifier: string, access: Access | undefined, anchors: Anchors): Translation[] {
  const [folder, written] = anchored(specifier, anchors);
  // A bracket may be a class of characters, or part of a name such as `[id]`.
  const plain = written
    .replace(/\\(.)/g, '$1')
    .replace(/\[[^/]*\]/g, '*')
    .replace(/([^/])\*{2,}/g, '$1*');
  const rest = plain.replace(WHOLE_TREE, '');
  const absolute = LOOKS_ABSOLUTE.test(specifier)
    ? [{ scope: scopeOf('/', rest, access), note: 'stricter' as const }]
    : [];
  if (folder === undefined) {
    // Such a path begins wherever the agent works.
    const anywhere = `**/${rest.replace(/^(\.\.?\/|\*\*\/)+/, '')}`;
    return [{ scope: scopeOf('/', anywhere, access), note: 'stricter' }];
  }
  const isAnywhere = isLoneName(rest) && !/^([~/]|[a-z]:)/i.test(specifier);
  const scope = scopeOf(folder, isAnywhere ? `**/${rest}` : rest, access);
  return [{ scope, ...(/[[\\]/.test(written) && { note: 'stricter' }) }, ...absolute];
}

/** The deny never comes out narrower. Without `access` it covers reading and writing. */
export function deniedPath(specifier: string, access: Access | undefined, anchors: Anchors): Translation[] {
  if (specifier.startsWith('!')) return [{ note: 'exception' }];
  const path = /^([a-z]:|[.~])\\/i.test(specifier) ? specifier.replaceAll('\\', '/') : specifier;
  const patterns = /\{.*,.*\}/.test(path) ? (braceAlternatives(path) ?? [path.replace(/[^/]*\{.*/, '**')]) : [path];
  return patterns.flatMap((each) => deniedPattern(each, access, anchors));
}
