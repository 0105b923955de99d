/** English, then Simplified Chinese. `{{name}}` stands for a value, and the value `count` chooses a plural form. */
export type Wording = readonly [english: string | { one: string; other: string }, chinese: string];

/** Words by id. */
export type Catalog = Record<string, Wording>;

/** Which of the two languages a tag such as `zh-CN` gets. */
export const languageOf = (tag: string) => (tag.startsWith('zh') ? 'zh-CN' : 'en');

export const PLACEHOLDER = /\{\{(\w+)\}\}/g;

export type Values = Record<string, string | number | undefined>;

/** Each template's plain texts and placeholder names, by turns. Every decision is explained, so each is split once. */
const TEMPLATE_PARTS = new Map<string, string[]>();

/** Values are inserted once and never read for placeholders, so an agent's text stays text. */
export function format<Value = Values[string]>(
  [english, chinese]: Wording,
  language: string,
  values: Partial<Record<string, Value>> = {},
  textOf: (value: Value, language: string) => string = String,
): string {
  const inEnglish = typeof english === 'string' ? english : english[values.count === 1 ? 'one' : 'other'];
  const template = languageOf(language) === 'en' ? inEnglish : chinese;
  let parts = TEMPLATE_PARTS.get(template);
  if (!parts) TEMPLATE_PARTS.set(template, (parts = template.split(PLACEHOLDER)));
  return parts.reduce((text, part, index) => {
    if (index % 2 === 0) return text + part;
    const value = values[part];
    return value === undefined ? text : text + textOf(value, language);
  });
}

export type Translator<Id extends string> = (id: Id, values?: Values) => string;

/** Reads one catalog in one language. */
export const translator =
  <Id extends string>(catalog: Record<Id, Wording>, language: string): Translator<Id> =>
  (id, values) =>
    format(catalog[id], language, values);

/** Puts an area's name before each id of its catalog. */
export const inArea = <Area extends string, Words extends Catalog>(area: Area, words: Words) =>
  Object.fromEntries(Object.entries(words).map(([id, wording]) => [`${area}.${id}`, wording])) as {
    [Id in keyof Words & string as `${Area}.${Id}`]: Words[Id];
  };
