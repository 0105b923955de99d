import { PLACEHOLDER } from './catalog.ts';
import { CHANGES } from './changes.ts';
import { translate, type Message } from './index.ts';
import { ROUTES } from './routes.ts';

/** The values that turn an English template into this sentence, if any do. A summary has at most one placeholder. */
function valuesIn(sentence: string, template: string): Message['values'] {
  const [before = '', name, after = ''] = template.split(PLACEHOLDER);
  if (name === undefined) return sentence === template ? {} : undefined;
  if (!sentence.startsWith(before) || !sentence.endsWith(after)) return undefined;
  return { [name]: sentence.slice(before.length, sentence.length - after.length) };
}

/** Entries from version 0.1 hold only the English summary of a change. */
function messageOfSummary(sentence: string): Message | undefined {
  for (const [area, catalog] of [['', ROUTES] as const, ['change.', CHANGES] as const]) {
    for (const [id, [template]] of Object.entries(catalog)) {
      const values = valuesIn(sentence, template);
      if (values) return { id: area + id, values };
    }
  }
}

/** The explanation of a decision or an audit entry, in the reader's language where it is known. */
export function explanationIn(language: string, entry: { explanation: string; explanationMessage?: Message }): string {
  const { explanation, explanationMessage = messageOfSummary(explanation) } = entry;
  return explanationMessage ? translate(explanationMessage, language, explanation) : explanation;
}

/** What an effect does. An entry in the audit log may hold an id that this version does not know. */
export const sentenceOf = ({ summary, sentence }: { summary: string; sentence: string }, language: string) =>
  translate({ id: `effect.${summary}` }, language, sentence);

/** The name of a policy pack or of a script template. */
export const packTitle = (id: string, language: string, fallback = id) =>
  translate({ id: `pack.${id}.title` }, language, fallback);
