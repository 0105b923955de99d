const QUOTED_PART = /\\.|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"/gs;
/** From the first quote of a word to its end. */
const QUOTED_RUN = new RegExp(String.raw`(?:(?:${QUOTED_PART.source})[^\s"'\\;&|()<>]*)+`, 'gs');
const ENDS_A_VALUE = /[\s"'\\;&|)=:]/g;
const DEEPEST = 3;

const unquoted = (run: string) =>
  run.replace(QUOTED_PART, (part) => {
    if (part.startsWith('\\')) return part.slice(1);
    return part.startsWith("'") ? part.slice(1, -1) : part.slice(1, -1).replace(/\\(["$\\`])/g, '$1');
  });

/**
 * A command line, and each line quoted within it, with the quoting gone and `…` for what it protected. A pattern then
 * finds the end of a value without knowing how the shell quotes.
 */
export function unquotedLines(text: string, depth = 0): string[] {
  const inner: string[] = [];
  const plain = text.replace(QUOTED_RUN, (run) => {
    const words = unquoted(run);
    if (depth < DEEPEST && /["'\\]/.test(words)) inner.push(words);
    return words.replace(ENDS_A_VALUE, '…');
  });
  return [plain, ...inner.flatMap((words) => unquotedLines(words, depth + 1))];
}
