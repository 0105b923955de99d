import { folded, mayBeWithin } from '../../../shared/paths.ts';
import type { Access, PermissionType } from '../../../shared/permission.ts';
import type { ImportNote } from '../../../shared/rule-import.ts';
import type { Scope } from '../../../shared/rule.ts';
import { absolutePath, expandHome } from '../../effects/paths.ts';

/** What one entry of Claude Code's lists comes to here. */
export interface Translation {
  scope?: Scope;
  note?: ImportNote;
  /** Where some of the entry is lost: whether a scope could cover that part. */
  touchesLoss?: (scope: Scope) => boolean;
}

export interface Anchors {
  home: string;
  /** The project that relative paths begin in. */
  root?: string;
}

const FILE_TOOLS: Partial<Record<string, Access>> = {
  read: 'read',
  glob: 'read',
  grep: 'read',
  ls: 'read',
  edit: 'write',
  write: 'write',
  multiedit: 'write',
  notebookedit: 'write',
};
/** A rule of these two holds for every tool that reads, or writes. */
const GENERAL_FILE_TOOLS = ['read', 'edit'];
const NAMED_TOOLS = ['WebSearch', 'TodoWrite', 'Task', 'Agent', 'Skill', 'ExitPlanMode', 'AskUserQuestion'];
const GLOB = /[*?[\]{}\\]|^!/;

/** True of a scope that could cover something which begins with `head`. */
const sharesBeginning = (permissionType: PermissionType, head: string) => (scope: Scope) => {
  const [prefix, start] = [folded(scope.resourcePrefix), folded(head)];
  return (
    scope.permissionType === permissionType && (prefix.startsWith(start) || (!scope.exact && start.startsWith(prefix)))
  );
};

const beforeWildcard = (text: string) => text.split('*', 1)[0] ?? '';

function command(specifier: string, allows: boolean): Translation {
  const permissionType = 'CommandLine';
  const head = beforeWildcard(specifier).replace(/:$/, '').trim();
  const touchesLoss = sharesBeginning(permissionType, head);
  if (head === '') return { note: specifier.length > 1 ? 'wildcard' : 'whole_tool', touchesLoss };
  if (!specifier.includes('*')) return { scope: { permissionType, resourcePrefix: specifier, exact: true } };
  if (specifier.indexOf('*') < specifier.length - 1) return { note: 'wildcard', touchesLoss };
  const scope = { permissionType, resourcePrefix: head } as const;
  if (/[\s:]\*$/.test(specifier)) return { scope };
  // `ls*` also covers `lsof`. A deny of `rm -rf /*` as `rm -rf /` loses less than no deny at all.
  return { scope, note: 'narrower', touchesLoss: allows ? undefined : touchesLoss };
}

/** Claude Code's spelling: `//` begins at the root, `~/` at home, and anything else in the project. */
function anchored(specifier: string, { home, root }: Anchors): [folder: string | undefined, rest: string] {
  if (specifier.startsWith('//')) return ['/', specifier.slice(2)];
  if (/^~(\/|$)/.test(specifier)) return [home, specifier.slice(2)];
  return [root, specifier.replace(/^\.?\//, '')];
}

function path(specifier: string, access: Access, allows: boolean, anchors: Anchors): Translation {
  const permissionType = 'FileAccess';
  const [folder, rest] = anchored(specifier, anchors);
  const names = rest.split('/').filter(Boolean);
  const firstGlob = names.findIndex((name) => GLOB.test(name));
  const [plain, globs] = firstGlob < 0 ? [names, ''] : [names.slice(0, firstGlob), names.slice(firstGlob).join('/')];
  const resourcePrefix = folder && absolutePath(['.', ...plain].join('/'), folder);
  const touches = (lost: string | undefined) => (scope: Scope) => {
    const other = expandHome(scope.resourcePrefix, anchors.home);
    const isRelated = !lost || mayBeWithin(other, lost) || (!scope.exact && mayBeWithin(lost, other));
    return scope.permissionType === permissionType && scope.access === access && isRelated;
  };
  if (!resourcePrefix) return { note: 'needs_project', touchesLoss: touches(undefined) };

  const scope = { permissionType, resourcePrefix, access } as const;
  const isTree = ['**', '**/*'].includes(globs) || (globs === '' && specifier.endsWith('/'));
  if (globs === '*' && !allows) return { scope, note: 'stricter' };
  if (globs !== '' && !isTree) return { note: 'wildcard', touchesLoss: touches(resourcePrefix) };
  // As in .gitignore, a lone name stands for that name at any depth.
  const isAnywhere = plain.length === 1 && !/^[.~]?\//.test(specifier) && (globs === '' || !allows);
  const exact = allows && !isTree ? { exact: true } : {};
  return { scope: { ...scope, ...exact }, ...(isAnywhere && { note: 'narrower', touchesLoss: touches(folder) }) };
}

function domain(specifier: string, allows: boolean): Translation {
  const permissionType = 'NetworkAccess';
  const touchesLoss = sharesBeginning(permissionType, '');
  if (specifier === '' || specifier === '*') return { note: 'whole_tool', touchesLoss };
  const [, subdomains, host] = /^domain:\s*(\*\.)?([^\s/]+)$/i.exec(specifier) ?? [];
  if (!host) return { note: 'unreadable', touchesLoss };
  // `*.example.com` leaves out example.com itself, which an allow here would not.
  if (host.includes('*') || (subdomains && allows)) return { note: 'wildcard', touchesLoss };
  if (allows) return { scope: { permissionType, resourcePrefix: `=${host}`, access: 'read' } };
  return { scope: { permissionType, resourcePrefix: host }, note: 'stricter' };
}

function tool(name: string, specifier: string, allows: boolean): Translation {
  const permissionType = 'Function';
  const [, server, member] = /^mcp__(.+?)(?:__(.*))?$/is.exec(name) ?? [];
  const known = NAMED_TOOLS.find((each) => folded(each) === folded(name)) ?? name;
  const isWholeServer = server !== undefined && (!member || member === '*');
  const ours = server === undefined ? known : ['mcp', server, ...(isWholeServer ? [] : [member])].join(':');
  if (ours === 'mcp:*' && !allows) return { scope: { permissionType, resourcePrefix: 'mcp' } };
  if (ours.startsWith('*')) return { note: 'wildcard', touchesLoss: () => true };
  const touchesLoss = sharesBeginning(permissionType, beforeWildcard(ours));
  if (ours.includes('*')) return { note: 'wildcard', touchesLoss };
  if (specifier !== '' && specifier !== '*') return { note: 'tool_argument', touchesLoss };
  // The colon keeps `mcp:docs` from covering a server called `docs.internal`.
  if (isWholeServer) return { scope: { permissionType, resourcePrefix: `${ours}:` } };
  return { scope: { permissionType, resourcePrefix: ours, ...(allows && { exact: true }) } };
}

/** Translates `Tool` or `Tool(specifier)`. An allow never comes out wider than it went in. */
export function translateEntry(entry: string, allows: boolean, anchors: Anchors): Translation {
  const [, name, inner = ''] = /^([\w*.-]+)\s*(?:\((.*)\))?$/s.exec(entry.trim()) ?? [];
  if (!name) return { note: 'unreadable', touchesLoss: () => true };
  const specifier = inner.trim().replace(/\\([()])/g, '$1');
  const kind = name.toLowerCase();
  // A command copied from a web page may have no-break spaces, with which a deny would match nothing.
  if (kind === 'bash') return command(specifier.replace(/\p{Zs}/gu, ' '), allows);
  if (kind === 'webfetch') return domain(specifier, allows);
  const access = FILE_TOOLS[kind];
  if (typeof access !== 'string') return tool(name, specifier, allows);

  const isWholeTool = specifier === '' || specifier === '*';
  if (!isWholeTool && !(allows && access === 'read' && kind !== 'read'))
    return path(specifier, access, allows, anchors);
  if (!allows && GENERAL_FILE_TOOLS.includes(kind)) return path('//**', access, allows, anchors);
  return {
    note: isWholeTool ? 'whole_tool' : 'tool_argument',
    touchesLoss: (scope) => scope.permissionType === 'FileAccess' && scope.access === access,
  };
}
