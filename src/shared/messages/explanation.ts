import type { Opinion } from '../decision.ts';
import { inArea, PLACEHOLDER } from './catalog.ts';
import { CHANGES } from './changes.ts';
import { translate, type Message } from './index.ts';
import { NAMES } from './names.ts';
import { ROUTES } from './routes.ts';

/** The values that turn an English template into this sentence, if any do. It may have one placeholder. */
function valuesIn(sentence: string, template: string): Message['values'] {
  const [before = '', name, after = ''] = template.split(PLACEHOLDER);
  if (name === undefined) return sentence === template ? {} : undefined;
  if (!sentence.startsWith(before) || !sentence.endsWith(after)) return undefined;
  return { [name]: sentence.slice(before.length, sentence.length - after.length) };
}

/** Finds the message that an English sentence was made from, where only the sentence could be kept. */
export function messageFromEnglish(
  sentence: string,
  catalog: Record<string, readonly [string, string]>,
): Message | undefined {
  for (const [id, [template]] of Object.entries(catalog)) {
    const values = valuesIn(sentence, template);
    if (values) return { id, values };
  }
}

/** Entries from version 0.1 hold only the English summary of a change. */
const SUMMARIES = { ...ROUTES, ...inArea('change', CHANGES) };

/** Version 0.1 called a personal key a board key. */
const summaryFromEnglish = (sentence: string) =>
  messageFromEnglish(sentence.replace('board key', 'personal key'), SUMMARIES);

/** The explanation of a decision or an audit entry, in the reader's language where it is known. */
export function explanationIn(language: string, entry: { explanation: string; explanationMessage?: Message }): string {
  const { explanation, explanationMessage = summaryFromEnglish(explanation) } = entry;
  return explanationMessage ? translate(explanationMessage, language, explanation) : explanation;
}

/** What an effect does. An entry in the audit log may hold an id that this version does not know. */
export const sentenceOf = ({ summary, sentence }: { summary: string; sentence: string }, language: string) =>
  translate({ id: `effect.${summary}` }, language, sentence);

/** The name of a policy pack or of a script template. */
export const packTitle = (id: string, language: string, fallback = id) =>
  translate({ id: `pack.${id}.title` }, language, fallback);

/** The label of an opinion in a trace. A rule's label is the person's own text. */
export function labelOf({ source, id = '', label = '', labelMessage }: Opinion, language: string): string {
  if (source === 'pack') return packTitle(id, language, label);
  return labelMessage ? translate(labelMessage, language, label) : label;
}

/** The message for a stored name, if Assent chose it. */
export const ownName = (name: string) => messageFromEnglish(name, inArea('name', NAMES));

/** A stored name, in the reader's language if Assent chose it. */
export function nameIn(language: string, name: string): string {
  const message = ownName(name);
  return message ? translate(message, language) : name;
}
