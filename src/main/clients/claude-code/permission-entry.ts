import type { Access, Result } from '../../../shared/permission.ts';
import { isJudgedByEffects } from '../../chain/tool-names.ts';
import type { Anchors } from '../../rules/files/importer.ts';
import {
  asking,
  askingAboutText,
  commandScope,
  toolScope,
  withWildcards,
  type Translation,
} from '../../rules/files/translation.ts';
import { allowedPath, deniedPath } from './permission-paths.ts';

const FILE_TOOLS = new Map<string, Access>([
  ...['read', 'glob', 'grep', 'ls'].map((name) => [name, 'read'] as const),
  ...['edit', 'write', 'multiedit', 'notebookedit'].map((name) => [name, 'write'] as const),
]);

/** Claude Code ignores a rule on a tool's main field. The person meant the command, path or address in it. */
const MAIN_FIELD = /^(command|file_path|notebook_path|path|url|skill|subagent_type):(?!\*$)\s*/;
/** `Tool(parameter:value)`, for the parameters that cannot be mistaken for a command, a path or a name. */
const PARAMETER =
  /^(run_in_background|description|model|isolation|prompt|args|offset|limit|pages|replace_all|old_string|new_string|content|pattern|glob|output_mode):|^timeout:\d/;
const SHELL = /^(sudo )?(ba|z|da)?sh\s*\*?$/;

/** A rule is about one command, so an entry with several asks about the last, or about the file that it writes. */
function severalCommands(specifier: string, anchors: Anchors): Translation[] {
  // A fork bomb defines a function, which is always asked about.
  if (/\(\)\s*\{/.test(specifier)) return [{ note: 'always_asked' }];
  const line = specifier.replace(/:\*$/, ' *').replace(/\d?>&\d|\d?>\s*\/dev\/null|<+\s*[^\s(<]+/g, '');
  const target = />\s*([^\s>|&;]+)[\s*]*$/.exec(line)?.[1];
  if (target && /[\w/]/.test(target)) {
    const paths = deniedPath(target.replace(/^\//, '//'), 'write', anchors);
    return paths.flatMap(({ scope }) => (scope ? asking(scope) : []));
  }
  const parts = line.split(/[|&;<>()`\n]+/).map((part) => part.replace(/:\*|:$/g, ' *').trim());
  const last = parts.findLast((part) => /\w/.test(part)) ?? '*';
  const scope = SHELL.test(last)
    ? { ...commandScope(last.replace(/\s*\*$/, '')), exact: true }
    : withWildcards(commandScope(last));
  return [{ ...asking(scope), otherwise: () => [askingAboutText(last)] }];
}

function command(specifier: string, allows: boolean, anchors: Anchors): Translation {
  const otherwise = () => severalCommands(specifier, anchors);
  const isPrefix = /[\s:]\*$/.test(specifier);
  const text = isPrefix ? specifier.slice(0, -2).trim() : specifier;
  if (!text.includes('*')) return { scope: { ...commandScope(text), ...(!isPrefix && { exact: true }) }, otherwise };
  // Claude Code takes the colon of a `:*` in the middle literally, which its writers do not expect.
  if (!allows) return { scope: withWildcards(commandScope(text.replaceAll(':*', '*'))), otherwise };
  // `ls*` also covers `lsof`.
  if (/^[^\s*]+\*$/.test(text)) return { scope: commandScope(text.slice(0, -1)), note: 'narrower' };
  if (/^\S*\*|\\\*/.test(text)) return { note: 'wildcard' };
  // In Claude Code, a trailing ` *` is optional only if it is the entry's sole wildcard.
  return { scope: { ...withWildcards(commandScope(isPrefix ? `${text} *` : text)), exact: true } };
}

export function domain(specifier: string, allows: boolean): Translation {
  const permissionType = 'NetworkAccess';
  const host = /^domain:\s*([^\s/]+)$/i.exec(specifier)?.[1];
  if (allows) {
    if (!host) return { note: 'unreadable' };
    // `*.example.com` leaves out example.com itself, which an allow here would not.
    if (host.includes('*')) return { note: host === '*' ? 'whole_tool' : 'wildcard' };
    return { scope: { permissionType, resourcePrefix: `=${host}`, access: 'read' } };
  }
  if (host === '*') return { scope: toolScope('WebFetch') };
  const written = host ?? specifier.replace(/^(domain:)?\s*(\w+:\/\/)?|\/.*/gis, '');
  const resourcePrefix = written.replace(/^.*\*[^.]*\.?/, '');
  const otherwise = () => [asking(toolScope('WebFetch'))];
  return { scope: { permissionType, resourcePrefix }, note: 'stricter', otherwise };
}

function mcpTool(name: string, allows: boolean): Translation {
  const [, server = '', member = ''] = /^mcp__(.+?)(?:__(.*))?$/is.exec(name) ?? [];
  if (allows && server.includes('*')) return { note: 'wildcard' };
  if (server === '*' && member === '') return { scope: toolScope('mcp') };
  // The colon keeps `mcp:docs` from covering a server called `docs.internal`.
  if (['', '*'].includes(member)) return { scope: toolScope(`mcp:${server}${server.includes('*') ? ':*' : ':'}`) };
  // A further `__` may belong to the server's name, and a rule in Claude Code's spelling covers both readings.
  const scope = toolScope(member.includes('__') ? name : `mcp:${server}:${member}`);
  return { scope: { ...scope, ...(allows && { exact: true }) } };
}

function wholeTool(name: string, allows: boolean, anchors: Anchors): Translation[] {
  const kind = name.toLowerCase();
  if (kind.startsWith('mcp__')) return [mcpTool(name, allows)];
  if (allows && name.includes('*')) return [{ note: 'wildcard' }];
  if (allows)
    return [isJudgedByEffects(name) ? { note: 'whole_tool' } : { scope: { ...toolScope(name), exact: true } }];
  // In Claude Code, a `Read` or `Edit` rule applies to every tool that reads or writes.
  if (kind === 'read' || kind === 'edit') return deniedPath('//**', FILE_TOOLS.get(kind), anchors);
  return [{ scope: toolScope(name) }];
}

/** `Skill(deploy *)` and `Agent(Explore)` name what the tool starts. A rule cannot see the arguments after that name. */
function started(tool: string, specifier: string, allows: boolean): Translation {
  const [, name = '', args] = /^\/?(.+?)(?:[\s:]\*|\s+(.+))?$/s.exec(specifier) ?? [];
  const scope = toolScope(`${tool}:${name}`);
  if (allows) return args ? { note: 'tool_argument' } : { scope: { ...scope, exact: true } };
  return { scope, ...(args && { note: 'stricter' }) };
}

/** Translates `Tool` or `Tool(specifier)`. An allow never comes out wider, and a deny or an ask never narrower. */
export function translateEntry(entry: string, result: Result, anchors: Anchors): Translation[] {
  const allows = result === 'Allowed';
  const [, name, inner = '', closing] = /^([\w*.-]+)\s*(?:\((.*?)(\)?))?$/s.exec(entry) ?? [];
  // Skip the headings that people put in these lists, but not a tool's name with stray punctuation.
  if (!name)
    return [{ note: /[A-Z]\w*\(|mcp__|^\W*[A-Z][a-z]+[A-Z]\w*\W*$/.test(entry) || allows ? 'unreadable' : 'comment' }];
  if (allows && closing === '') return [{ note: 'unreadable' }];
  const written = inner.trim().replace(/\\([()])/g, '$1');
  const specifier = allows ? written : written.replace(MAIN_FIELD, '');
  const kind = name.toLowerCase();
  if (kind === 'cd') return [{ note: 'setting' }];
  if (['', '*', ':*'].includes(specifier)) return wholeTool(name, allows, anchors);

  const beyondRules = allows ? { note: 'tool_argument' as const } : asking(toolScope(name));
  if (!allows && specifier.startsWith('dangerouslyDisableSandbox:')) return [{ scope: toolScope('sandbox:leave') }];
  if (PARAMETER.test(specifier)) return [beyondRules];
  // A command copied from a web page may have no-break spaces, with which a deny would match nothing.
  if (kind === 'bash') return [command(specifier.replace(/\p{Zs}/gu, ' '), allows, anchors)];
  if (kind === 'powershell' && !allows) return [{ ...askingAboutText(specifier), asks: false, note: 'stricter' }];
  if (kind === 'webfetch') return [domain(specifier, allows)];
  if (['skill', 'agent', 'task'].includes(kind)) return [started(name, specifier, allows)];

  const access = FILE_TOOLS.get(kind);
  if (!access) return [beyondRules];
  // Claude Code does not let a file be edited that it may not read.
  if (!allows) return deniedPath(specifier, kind === 'read' && result === 'Denied' ? undefined : access, anchors);
  return [access === 'read' && kind !== 'read' ? beyondRules : allowedPath(specifier, access, anchors)];
}
