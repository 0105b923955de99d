// The gate does not know its reader's language, so it sends and stores an id with values, and the reader translates.
import { z } from 'zod';
import { PROBLEMS, CLIENT_NOTICES } from './clients.ts';
import { DESKTOP } from './desktop.ts';
import { SUMMARIES } from './effects.ts';
import { format, inArea, type Catalog, type Wording } from './catalog.ts';
import { CAUSES } from './causes.ts';
import { CHANGES } from './changes.ts';
import { CONFINEMENT } from './confinement.ts';
import { CONNECTIONS } from './connections.ts';
import { DECISIONS } from './decisions.ts';
import { EDITS } from './edits.ts';
import { ACCESS_ERRORS } from './errors-access.ts';
import { CLIENT_ERRORS } from './errors-client.ts';
import { IMPORT_ERRORS } from './errors-import.ts';
import { INPUT_ERRORS } from './errors-input.ts';
import { REQUEST_ERRORS } from './errors-request.ts';
import { RULE_ERRORS } from './errors-rules.ts';
import { SYSTEM_ERRORS } from './errors-system.ts';
import { ERRORS } from './errors.ts';
import { IMPORT_NOTES } from './import-notes.ts';
import { NAMES } from './names.ts';
import { OBJECTIONS } from './objections.ts';
import { PACKS } from './packs.ts';
import { PERMISSIONS } from './permissions.ts';
import { REFUSALS } from './refusals.ts';
import { REPOSITORY_RULES } from './repository-rules.ts';
import { RULES } from './rules.ts';
import { ROUTES } from './routes.ts';
import { SANDBOX } from './sandbox.ts';
import { SESSIONS } from './sessions.ts';
import { SCAN } from './scan.ts';
import { TOOL_HINTS } from './tool-hints.ts';
import { UNDO } from './undo.ts';

/** The audit log stores these ids, so an id keeps its meaning. */
export const MESSAGES = {
  // With a prototype, V8 makes 15 MB of garbage as it builds this object.
  __proto__: null as never,
  ...ROUTES,
  ...inArea('cause', CAUSES),
  ...inArea('change', CHANGES),
  ...inArea('client', CLIENT_NOTICES),
  ...inArea('confinement', CONFINEMENT),
  ...inArea('connection', CONNECTIONS),
  ...inArea('decision', DECISIONS),
  ...inArea('desktop', DESKTOP),
  ...inArea('edit', EDITS),
  ...inArea('effect', SUMMARIES),
  ...inArea('error', ERRORS),
  ...inArea('error.access', ACCESS_ERRORS),
  ...inArea('error.rules', RULE_ERRORS),
  ...inArea('error.import', IMPORT_ERRORS),
  ...inArea('error.request', REQUEST_ERRORS),
  ...inArea('error.client', CLIENT_ERRORS),
  ...inArea('error.system', SYSTEM_ERRORS),
  ...inArea('error.input', INPUT_ERRORS),
  ...inArea('name', NAMES),
  ...inArea('permission', PERMISSIONS),
  ...inArea('refusal', REFUSALS),
  ...inArea('pack', PACKS),
  ...inArea('rules', RULES),
  ...inArea('repositoryRules', REPOSITORY_RULES),
  ...inArea('objection', OBJECTIONS),
  ...inArea('importNote', IMPORT_NOTES),
  ...inArea('problem', PROBLEMS),
  ...inArea('sandbox', SANDBOX),
  ...inArea('session', SESSIONS),
  ...inArea('scan', SCAN),
  ...inArea('toolHint', TOOL_HINTS),
  ...inArea('undo', UNDO),
} satisfies Catalog;

export type MessageId = Exclude<keyof typeof MESSAGES, '__proto__'>;

export type Value = string | number | Message;

export interface Message {
  id: string;
  values?: Record<string, Value>;
}
export const Message = z.object({ id: z.string(), values: z.record(z.string(), z.custom<Value>()).optional() });

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}` ? Name | Placeholders<Rest> : never;
type NamesIn<Id extends MessageId> = Placeholders<(typeof MESSAGES)[Id][number]>;
type ValuesFor<Id extends MessageId> = [NamesIn<Id>] extends [never] ? [] : [values: Record<NamesIn<Id>, Value>];

/** The types demand a known id, and a value for each of its placeholders. A value may be another message. */
export const msg = <Id extends MessageId>(id: Id, ...[values]: ValuesFor<Id>): Message =>
  values ? { id, values } : { id };

const WORDINGS = new Map<string, Wording>(Object.entries(MESSAGES));

export const isMessageId = (id: string): id is MessageId => WORDINGS.has(id);

/** `fallback` is for an id that this version does not know, from a stored entry or another version's gate. */
export function translate({ id, values }: Message, language: string, fallback = id): string {
  const wording = WORDINGS.get(id);
  return wording ? format(wording, language, values, textOf) : fallback;
}

const textOf = (value: Value, language: string) =>
  typeof value === 'object' ? translate(value, language) : String(value);

export const english = (message: Message) => translate(message, 'en');

/** The fields of a decision or an audit entry that say why: English for programs, and the message for screens. */
export const explained = (message: Message) => ({ explanation: english(message), explanationMessage: message });

/** The same for the label of an opinion in a trace. */
export const labelled = (message: Message) => ({ label: english(message), labelMessage: message });
