// Copilot CLI saves approvals by folder in permissions-config.json, and lists addresses in settings.json.
import { getNodeValue } from 'jsonc-parser';
import { z } from 'zod';
import { msg } from '../../../shared/messages/index.ts';
import type { Result } from '../../../shared/permission.ts';
import { parseEntry, type Field, type Fields, type JsonDocument } from '../../rules/files/document.ts';
import type { ImportContext, Importer } from '../../rules/files/importer.ts';
import type { Entry, Translation } from '../../rules/files/translation.ts';
import { domain } from '../claude-code/permission-entry.ts';

const Approval = z.object({
  kind: z.string(),
  commandIdentifiers: z.array(z.string()).optional(),
  serverName: z.string().optional(),
  toolName: z.string().nullish(),
});

function command(identifier: string): Translation {
  const resourcePrefix = identifier.replace(/:\*$/, '').trim();
  if (resourcePrefix.includes('*')) return { note: 'wildcard' };
  const scope = { permissionType: 'CommandLine', resourcePrefix } as const;
  // A program's name alone covers any arguments for some programs, but no subcommand of `git`, `npm` and their like.
  return /\s|:\*$/.test(identifier.trim()) ? { scope } : { scope: { ...scope, exact: true }, note: 'no_arguments' };
}

const named = (resourcePrefix: string, exact: boolean): Translation => ({
  scope: { permissionType: 'Function', resourcePrefix, ...(exact && { exact }) },
});

function translate(approval: z.infer<typeof Approval>): [source: string, Translation][] {
  const { kind, commandIdentifiers, serverName, toolName } = approval;
  if (kind === 'commands' && commandIdentifiers) return commandIdentifiers.map((each) => [each, command(each)]);
  if (kind === 'mcp' && serverName && toolName !== undefined)
    return [[`${serverName}(${toolName ?? ''})`, named(`mcp:${serverName}:${toolName ?? ''}`, Boolean(toolName))]];
  if (kind === 'custom-tool' && toolName) return [[toolName, named(toolName, true)]];
  return [[kind, { note: kind === 'read' || kind === 'write' ? 'whole_tool' : 'unreadable' }]];
}

/** An allow of a host here covers every path, so only an entry for a whole site comes in. */
function address(source: string, allows: boolean): Translation {
  if (!allows) return domain(`domain:${source.replace(/^\w+:\/\/|[/?#].*/gs, '')}`, false);
  const [, host] = /^(?:https:\/\/)?([^\s/:?#@]+)\/?$/i.exec(source) ?? [];
  return host ? domain(`domain:${host}`, true) : { note: 'tool_argument' };
}

function* addressEntries(document: JsonDocument, list: Field | undefined, result: Result): Generator<Entry> {
  for (const node of list ? document.items(list) : []) {
    if (node.type !== 'string') throw document.fault(node, msg('error.import.entryNotText'));
    const source = String(node.value).trim();
    yield { line: document.lineOf(node), source, result, translations: [address(source, result === 'Allowed')] };
  }
}

/** An approval for a folder that is no project's top folder is left out. */
function* entries(document: JsonDocument, fields: Fields, { projectAt }: ImportContext): Generator<Entry> {
  yield* addressEntries(document, fields.get('deniedurls'), 'Denied');
  yield* addressEntries(document, fields.get('allowedurls'), 'Allowed');

  const locations = fields.get('locations')?.value;
  if (locations && locations.type !== 'object')
    throw document.fault(locations, msg('error.import.notObject', { what: '"locations"' }));
  // These names are paths, in which letter case and separators matter.
  for (const [name, saved] of (locations?.children ?? []).map(({ children = [] }) => children)) {
    if (!name || !saved) continue;
    const project = projectAt(String(name.value));
    const approvals = document.fields(saved, `"${String(name.value)}"`).get('toolapprovals');
    for (const node of approvals ? document.items(approvals) : []) {
      const line = document.lineOf(node);
      for (const [source, translation] of translate(parseEntry(Approval, getNodeValue(node), line)))
        yield {
          line,
          source,
          result: 'Allowed',
          project,
          translations: [project ? translation : { note: 'unknown_project' }],
        };
    }
  }
}

export const IMPORTER: Importer = {
  folder: /\/\.github\/copilot$/,
  json: {
    recognizes: (fields) => ['locations', 'allowedurls', 'deniedurls'].some((name) => fields.has(name)),
    entries,
  },
};
