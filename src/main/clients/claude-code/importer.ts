import { msg } from '../../../shared/messages/index.ts';
import type { Result } from '../../../shared/permission.ts';
import type { Field, Fields, JsonDocument } from '../../rules/files/document.ts';
import type { Anchors, Importer } from '../../rules/files/importer.ts';
import type { Entry, Translation } from '../../rules/files/translation.ts';
import { domain, translateEntry } from './permission-entry.ts';
import { deniedPath } from './permission-paths.ts';

function* entriesOf(
  document: JsonDocument,
  list: Field | undefined,
  result: Result,
  translate: (source: string) => Translation[],
): Generator<Entry> {
  for (const node of list ? document.items(list) : []) {
    if (node.type !== 'string') throw document.fault(node, msg('error.import.entryNotText'));
    const source = String(node.value).trim();
    yield { line: document.lineOf(node), source, result, translations: translate(source) };
  }
}

const inside = (document: JsonDocument, field: Field | undefined): Fields =>
  field?.value.type === 'object' ? document.fields(field.value, `"${field.name}"`) : new Map<string, Field>();

/** The denies of Claude Code's own sandbox, where one slash begins a path at the root. */
function* sandboxDenies(document: JsonDocument, settings: Fields, anchors: Anchors): Generator<Entry> {
  const sandbox = inside(document, settings.get('sandbox'));
  const [files, network] = [inside(document, sandbox.get('filesystem')), inside(document, sandbox.get('network'))];
  for (const access of ['read', 'write'] as const) {
    yield* entriesOf(document, files.get(`deny${access}`), 'Denied', (path) =>
      deniedPath(path.replace(/^\/+/, '//'), access, anchors),
    );
  }
  yield* entriesOf(document, network.get('denieddomains'), 'Denied', (host) => [domain(`domain:${host}`, false)]);
}

/** The denies, then the asks, then the allows, as Claude Code consults them; then the rest of `permissions`. */
function* entries(document: JsonDocument, settings: Fields, anchors: Anchors): Generator<Entry> {
  const stray = settings.get('deny') ?? settings.get('ask');
  if (stray) throw document.fault(stray.value, msg('error.import.strayList', { name: stray.name }));
  const permissions = settings.get('permissions');
  const fields = permissions ? document.fields(permissions.value, '"permissions"') : new Map<string, Field>();
  const listed = (name: string, result: Result) =>
    entriesOf(document, fields.get(name), result, (source) => translateEntry(source, result, anchors));

  yield* listed('deny', 'Denied');
  yield* sandboxDenies(document, settings, anchors);
  yield* listed('ask', 'AskUser');
  const allows = [...listed('allow', 'Allowed')];
  // A `!` pattern takes paths out of the allows around it.
  const hasException = allows.some(({ source }) => /^\w+\s*\(\s*!/.test(source));
  for (const entry of allows) {
    const isHeldBack = hasException && entry.translations.some(({ scope }) => scope?.permissionType === 'FileAccess');
    yield isHeldBack ? { ...entry, translations: [{ note: 'would_widen' }] } : entry;
  }

  for (const [name, field] of fields) {
    if (['deny', 'ask', 'allow'].includes(name)) continue;
    // A misspelt "deny" must not pass for a setting.
    if (field.value.type === 'array' && name !== 'additionaldirectories')
      throw document.fault(field.value, msg('error.import.unknownList', { name: field.name }));
    const line = document.lineOf(field.value);
    yield { line, source: field.name, result: 'Allowed', translations: [{ note: 'setting' }] };
  }
}

export const IMPORTER: Importer = {
  folder: /\/\.claude$/,
  json: { recognizes: (fields) => fields.has('permissions') || fields.has('sandbox'), entries },
};
