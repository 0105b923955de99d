// Says what a change did, by name and from what to what.
import { isDeepStrictEqual } from 'node:util';
import { msg, type Message } from '../../../shared/messages/index.ts';
import type { RememberedAnswer, Rule } from '../../../shared/rule.ts';
import type { Store } from '../../store/database.ts';
import { choiceOf, fieldsOf, scriptOf, shownName, type Fields } from './fields.ts';
import { Names } from './names.ts';
import type { Captured } from './row-capture.ts';
import { TABLES, type Row, type RowChange, type Table } from './tables.ts';

const MOST_LINES = 30;
const FIELDS_IN_A_LINE = 6;

/** These exist with their defaults before they have a row. */
const ALWAYS_THERE: Table[] = ['policies', 'settings', 'tool_permissions', 'repository_rules'];
/** These fields are already named in the sentence. */
const IN_THE_NAME = ['name', 'result', 'resource_prefix'];

const listOf = (parts: Message[]) => parts.reduce((first, second) => msg('error.both', { first, second }));

function nameOf(table: Table, row: Row, names: Names): string {
  if (table === 'stopped_sessions') return String(names.row('agent_sessions', row.id)?.agent_name ?? '?');
  const member = names.row('members', row.member_id) ?? row;
  const ownerId = row.made_by ?? member.agent_id ?? member.user_id ?? row.owner_id ?? row.project_id;
  return String(row.resource_prefix ?? row.name ?? names.of(ownerId));
}

/** Someone who works alone has personal keys and profiles. */
function kindOf(table: Table | 'remembered', row: Row, names: Names): string {
  if (table === 'keys' && row.user_id && names.hasOnePerson) return 'ownKey';
  return table === 'companies' && names.hasOnePerson ? 'profile' : table;
}

function thingOf(table: Table | 'remembered', row: Row, names: Names): Message {
  const id = `edit.thing.${kindOf(table, row, names)}`;
  if (table === 'policies' || table === 'settings') return { id };
  const name = table === 'remembered' ? String(row.resource_prefix) : nameOf(table, row, names);
  const holder = table === 'keys' && { holder: shownName(names.of(row.agent_id ?? row.user_id)) };
  return {
    id,
    values: {
      name: table === 'rules' ? name : shownName(name),
      ...holder,
      ...(row.result ? { result: choiceOf(row.result) } : {}),
    },
  };
}

function withFields(thing: Message, fields: Fields): Message {
  const parts = [...fields].flatMap(([name, { label: field, value, isUsual }]) => {
    const text = Array.isArray(value) ? value.join(', ') : value;
    return isUsual || text === '' || IN_THE_NAME.includes(name) ? [] : msg('edit.is', { field, value: text });
  });
  return parts.length > 0 ? msg('edit.with', { thing, fields: listOf(parts) }) : thing;
}

function differences(before: Fields, after: Fields): Message[] {
  return [...new Map([...before, ...after])].flatMap(([name, { label: field }]) => {
    const [from, to] = [before.get(name)?.value ?? msg('edit.none'), after.get(name)?.value ?? msg('edit.none')];
    if (!Array.isArray(from) && !Array.isArray(to))
      return isDeepStrictEqual(from, to) ? [] : msg('edit.fromTo', { field, from, to });
    const [old, now] = [new Set(Array.isArray(from) ? from : []), new Set(Array.isArray(to) ? to : [])];
    return [
      ...[...now].filter((item) => !old.has(item)).map((item) => msg('edit.gained', { field, item })),
      ...[...old].filter((item) => !now.has(item)).map((item) => msg('edit.lost', { field, item })),
    ];
  });
}

function scriptChange({ table, before, after }: RowChange): Message[] {
  if (table !== 'policies' || scriptOf(before) === scriptOf(after)) return [];
  const linesOf = (row?: Row) => (scriptOf(row) ? scriptOf(row).trimEnd().split('\n').length : 0);
  return [msg('edit.script', { from: linesOf(before), to: linesOf(after) })];
}

function linesOf(change: RowChange, row: Row, names: Names): Message[] {
  const { table, before, after } = change;
  const thing = thingOf(table, before ?? row, names);
  if (!(before && after) && !ALWAYS_THERE.includes(table)) {
    // Skip a membership that is added or removed with its agent, or with the company of a person who works alone.
    if (table === 'members' && (row.agent_id ?? names.hasOnePerson)) return [];
    if (kindOf(table, row, names) === 'profile') return [msg(after ? 'edit.added' : 'edit.removed', { thing })];
    return [msg(after ? 'edit.added' : 'edit.removed', { thing: withFields(thing, fieldsOf(table, row, names)) })];
  }
  const blank = { [TABLES[table].key]: row[TABLES[table].key] };
  const parts = [
    ...differences(fieldsOf(table, before ?? blank, names), fieldsOf(table, after ?? blank, names)),
    ...scriptChange(change),
  ];
  const lines = Map.groupBy(parts, (_, index) => Math.floor(index / FIELDS_IN_A_LINE));
  return [...lines.values()].map((fields) => msg('edit.changed', { thing, fields: listOf(fields) }));
}

/** A sentence for each row of the company that a change touched. */
export function describeRows(store: Store, companyId: string, { rows, omitted }: Captured): Message[] {
  const names = new Names(store, rows);
  const lines = rows.flatMap((change) => {
    const row = change.after ?? change.before;
    return row && names.isKnownIn(companyId, change.table, row) ? linesOf(change, row, names) : [];
  });
  const count = omitted + Math.max(0, lines.length - MOST_LINES);
  return [...lines.slice(0, MOST_LINES), ...(count > 0 ? [msg('edit.more', { count })] : [])];
}

/** Positions are not captured, since one move renumbers many rows. */
export const describeMove = ({ result, resourcePrefix: name }: Rule, from: number, to: number): Message =>
  msg('edit.changed', {
    thing: msg('edit.thing.rules', { result: choiceOf(result), name }),
    fields: msg('edit.fromTo', { field: msg('edit.field.position'), from, to }),
  });

/** Remembered answers are kept in memory, where no trigger sees them. */
export function describeAnswer(store: Store, how: 'added' | 'removed', answer: RememberedAnswer): Message {
  const names = new Names(store);
  const row = {
    ...{ result: answer.result, permission_type: answer.permissionType, resource_prefix: answer.resourcePrefix },
    ...{ access: answer.access, exact: Number(answer.exact ?? false), only: answer.only, folder: answer.folder },
    ...{ agent_id: answer.beingId, project_id: answer.projectId, expires_at: answer.expiresAt },
    ...{ enabled: 1, covers_curators: 1 },
  };
  return msg(`edit.${how}`, { thing: withFields(thingOf('remembered', row, names), fieldsOf('rules', row, names)) });
}
