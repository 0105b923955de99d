import type { Node } from 'jsonc-parser';
import { msg } from '../../../shared/messages/index.ts';
import type { Access, Result } from '../../../shared/permission.ts';
import { MOST_IMPORTED_RULES } from '../../../shared/rule-import.ts';
import { isJudgedByEffects } from '../../chain/tool-names.ts';
import type { Field, Fields, JsonDocument } from '../../rules/files/document.ts';
import type { Anchors, Importer } from '../../rules/files/importer.ts';
import { asking, toolScope, withWildcards, type Entry, type Translation } from '../../rules/files/translation.ts';
import { translateEntry } from '../claude-code/permission-entry.ts';
import { allowedPath, deniedPath } from '../claude-code/permission-paths.ts';

const RESULTS = new Map<string, Result>([
  ['allow', 'Allowed'],
  ['ask', 'AskUser'],
  ['deny', 'Denied'],
]);
const OUTSIDE = 'external_directory';
const PATH_ACCESS = new Map<string, Access | undefined>([
  ['read', 'read'],
  ['edit', 'write'],
  [OUTSIDE, undefined],
]);
const NAMED_TOOLS = ['task', 'skill', 'todowrite', 'question', 'websearch', 'lsp'];

/** `tool` and `pattern` may hold `*`, which is any text, and `?`, which is one character. */
interface Permission {
  line: number;
  tool: string;
  pattern: string;
  action: string;
  result: Result;
}

interface Around extends Anchors {
  /** The MCP servers that the file names. */
  servers: string[];
}

/** Unlike `document.fields`, this keeps `git *` and `git*` apart. */
function membersOf(document: JsonDocument, { name, value }: Field): Field[] {
  if (value.type !== 'object') throw document.fault(value, msg('error.import.notObject', { what: `"${name}"` }));
  const members = new Map<string, Field>();
  for (const [key, member] of (value.children ?? []).map(({ children = [] }) => children)) {
    const name = String(key?.value);
    if (key && members.has(name)) throw document.fault(key, msg('error.import.duplicateField', { name }));
    if (member) members.set(name, { name, value: member });
  }
  return [...members.values()];
}

function permissionsIn(document: JsonDocument, field: Field): Permission[] {
  function permission(tool: string, pattern: string, node: Node): Permission {
    const action = node.type === 'string' ? String(node.value).trim().toLowerCase() : '';
    const result = RESULTS.get(action);
    if (!result)
      throw document.fault(node, msg('error.import.badChoice', { field: tool, choices: 'allow, ask, deny' }));
    return { line: document.lineOf(node), tool, pattern, action, result };
  }
  if (field.value.type === 'string') return [permission('*', '*', field.value)];
  const all = membersOf(document, field).flatMap((tool) =>
    tool.value.type === 'object'
      ? membersOf(document, tool).map(({ name, value }) => permission(tool.name, name, value))
      : permission(tool.name, '*', tool.value),
  );
  if (all.length <= MOST_IMPORTED_RULES) return all;
  throw document.fault(
    field.value,
    msg('error.import.tooManyEntries', { name: field.name, limit: MOST_IMPORTED_RULES }),
  );
}

/** The older `tools` setting, in which `false` denies a tool. */
const switchedOffIn = (document: JsonDocument, field: Field): Permission[] =>
  membersOf(document, field)
    .filter(({ value }) => value.value === false)
    .map(({ name, value }) => ({
      ...{ line: document.lineOf(value), tool: /^(write|patch)$/.test(name) ? 'edit' : name },
      ...{ pattern: '*', action: 'deny', result: 'Denied' },
    }));

/** A wildcard may cross folders, so a deny keeps only the folder before the first one and the name around the last. */
function widened(path: string): string {
  const [, folder = '', rest = ''] = /^((?:[^*]*\/)?)(.*)$/s.exec(path) ?? [];
  if (!rest.includes('*')) return path.startsWith('/') || folder ? path : `./${path}`;
  const last = Array.from(rest.matchAll(/[^*/]+/g)).at(-1);
  const name = last && rest.slice(Math.max(last.index - 1, 0), last.index + last[0].length + 1).replaceAll('/', '');
  return `${folder}**${name ? `/${name}` : ''}`;
}

function pathRule({ tool, pattern, result }: Permission, anchors: Anchors): Translation[] {
  const path = pattern.replace(/^\$HOME(?=\/|$)/, '~').replace(/^\//, '//');
  const access = PATH_ACCESS.get(tool);
  if (result !== 'Allowed')
    return deniedPath(widened(path.replaceAll('?', '*').replace(/\*+/g, '*')), access, anchors).map((each) =>
      path.includes('*') ? { note: 'stricter', ...each } : each,
    );
  const tree = path.replace(/\/\*+$/, '/');
  // opencode compares an outside folder by its full path, and a file by its path from the project.
  if (/[*?]/.test(tree) || /^([~/]|\w:)/.test(tree) !== (tool === OUTSIDE)) return [{ note: 'wildcard' }];
  // Leaving the project is only one of the permissions that an edit there needs.
  if (!access) return [{ note: 'narrower', ...allowedPath(tree, 'read', anchors) }];
  return [allowedPath(`./${tree}`, access, anchors)];
}

function wholeTool({ tool, result }: Permission, around: Around): Translation[] {
  const allows = result === 'Allowed';
  const name = tool.replaceAll('?', '*');
  if (name === '*' && allows) return [{ note: 'whole_tool' }];
  if (name === 'bash' && !allows)
    return [{ scope: withWildcards({ permissionType: 'CommandLine', resourcePrefix: '*' }) }];
  if (name === '*' || isJudgedByEffects(name) || NAMED_TOOLS.includes(name))
    return translateEntry(name, result, around);
  const onServers = around.servers.flatMap((server) => {
    const prefix = `${server.replace(/[^\w-]/g, '_')}_`;
    return name.startsWith(prefix) ? `mcp:${server}:${name.slice(prefix.length).replace(/^\*$/, '')}` : [];
  });
  // The server may be named in another file, and `mcp_` covers each place where its name could end.
  if (!allows)
    return [name, ...(onServers.length > 0 ? onServers : [`mcp_${name}`])].map((each) => ({ scope: toolScope(each) }));
  const [only = name, other] = onServers;
  if (other || only.includes('*')) return [{ note: 'wildcard' }];
  return [{ scope: { ...toolScope(only), ...(!only.endsWith(':') && { exact: true }) } }];
}

const isCatchAll = ({ pattern }: Permission) => /^\*+$/.test(pattern);

function translate(permission: Permission, around: Around): Translation[] {
  const { tool, pattern, result } = permission;
  const allows = result === 'Allowed';
  if (tool === 'doom_loop') return [{ note: 'setting' }];
  if (isCatchAll(permission)) {
    // Skip a catch-all ask, since Assent's own questions replace it.
    const isDefault = result === 'AskUser' && (tool === '*' || isJudgedByEffects(tool));
    return tool === OUTSIDE || isDefault ? [{ note: 'setting' }] : wholeTool(permission, around);
  }
  if (allows && pattern.includes('?')) return [{ note: 'wildcard' }];
  if (PATH_ACCESS.has(tool)) return pathRule(permission, around);
  const text = pattern.replaceAll('?', '*');
  // Claude Code's entries read `:*` as the end of a word.
  if (tool === 'bash')
    return allows && text.includes(':*')
      ? [{ note: 'wildcard' }]
      : translateEntry(`Bash(${text.replaceAll(':*', ':**')})`, result, around);
  if (tool === 'task' || tool === 'skill')
    return [{ scope: { ...toolScope(`${tool}:${text}`), ...(allows && { exact: true }) } }];
  return [allows ? { note: 'tool_argument' } : asking(toolScope(tool))];
}

/** opencode takes the last permission that matches, so they come in reverse. */
function entriesOf(permissions: Permission[], around: Around): Entry[] {
  const [restricted, excepted] = [new Set<string>(), new Set<string>()];
  const [entries, outside]: [Entry[], Entry[]] = [[], []];
  for (const permission of permissions.toReversed()) {
    const { line, tool, pattern, action, result } = permission;
    let translations = translate(permission, around);
    if (result === 'Allowed') {
      if (restricted.has(tool) || restricted.has('*')) translations = [{ note: 'would_widen' }];
      excepted.add(tool).add('*');
    } else if (isCatchAll(permission)) {
      restricted.add(tool);
      // Not every exception to a deny of a whole tool can be imported, so the person decides.
      if (excepted.has(tool)) translations = translations.map((each) => (each.scope ? asking(each.scope) : each));
    }
    // An outside folder that is allowed is still subject to the other permissions.
    const list = tool === OUTSIDE && result === 'Allowed' ? outside : entries;
    list.push({ line, source: `${action} ${tool} ${pattern}`, result, translations });
  }
  return [...entries, ...outside];
}

const recognizes = (settings: Fields) =>
  !settings.has('permissions') &&
  (settings.has('permission') ||
    (settings.has('tools') && /opencode/.test(String(settings.get('$schema')?.value.value))));

function entries(document: JsonDocument, settings: Fields, anchors: Anchors): Entry[] {
  const read = <Item>(name: string, reader: (document: JsonDocument, field: Field) => Item[]) => {
    const field = settings.get(name);
    return field && field.value.type !== 'null' ? reader(document, field) : [];
  };
  const servers = read('mcp', membersOf).map(({ name }) => name);
  const permissions = [...read('tools', switchedOffIn), ...read('permission', permissionsIn)];
  const ofAgents = read('agent', membersOf)
    .filter((agent) => membersOf(document, agent).some(({ name }) => name === 'permission' || name === 'tools'))
    .map(({ name, value }): Entry => ({
      ...{ line: document.lineOf(value), source: `agent ${name}` },
      ...{ result: 'Allowed', translations: [{ note: 'condition' }] },
    }));
  return [...entriesOf(permissions, { ...anchors, servers }), ...ofAgents];
}

export const IMPORTER: Importer = { folder: /(\/\.opencode|\/\.config\/opencode)?$/, json: { recognizes, entries } };
