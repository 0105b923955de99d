/** One word as a POSIX shell would read it back, whatever it holds. */
export const quoteWord = (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export const quoteWords = (words: readonly string[]) => words.map(quoteWord).join(' ');
