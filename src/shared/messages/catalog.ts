/** English, then Simplified Chinese. `{{name}}` stands for a value, and the value `count` chooses a plural form. */
export type Wording = readonly [english: string | { one: string; other: string }, chinese: string];

/** Words by id. */
export type Catalog = Record<string, Wording>;

/** Which of the two languages a tag such as `zh-CN` gets. */
export const languageOf = (tag: string) => (tag.startsWith('zh') ? 'zh-CN' : 'en');

export const PLACEHOLDER = /\{\{(\w+)\}\}/g;

export type Values = Record<string, string | number | undefined>;

/** Values are inserted once and never read for placeholders, so an agent's text stays text. */
export function format([english, chinese]: Wording, language: string, values: Values = {}): string {
  const inEnglish = typeof english === 'string' ? english : english[values.count === 1 ? 'one' : 'other'];
  const template = languageOf(language) === 'en' ? inEnglish : chinese;
  // Every decision is explained in English, and a regular expression costs several times as much.
  let [text, done] = ['', 0];
  for (let start = template.indexOf('{{'); start !== -1; start = template.indexOf('{{', done)) {
    const end = template.indexOf('}}', start);
    if (end === -1) break;
    text += template.slice(done, start) + String(values[template.slice(start + 2, end)] ?? '');
    done = end + 2;
  }
  return text + template.slice(done);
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
