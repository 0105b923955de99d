/** Which of the two languages a tag such as `zh-CN` gets. */
export const languageOf = (tag: string) => (tag.startsWith('zh') ? 'zh' : 'en');

export const inLanguage = ([english, chinese]: readonly [string, string], tag: string) =>
  languageOf(tag) === 'zh' ? chinese : english;
