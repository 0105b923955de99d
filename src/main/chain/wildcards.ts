/**
 * Whether a text fits a pattern in which `*` stands for any characters, and `anyOne` (if given) for a single one.
 * It backtracks only to the last `*`, so no pattern makes it exponential.
 */
export function fitsWildcards(pattern: string, text: string, anyOne?: string): boolean {
  let [inPattern, inText, star, resume] = [0, 0, -1, 0];
  while (inText < text.length) {
    const wanted = pattern[inPattern];
    if (wanted === '*') [star, resume] = [inPattern++, inText];
    else if (wanted !== undefined && (wanted === text[inText] || wanted === anyOne))
      [inPattern, inText] = [inPattern + 1, inText + 1];
    else if (star >= 0) [inPattern, inText] = [star + 1, ++resume];
    else return false;
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

/** The words or names before the first one that holds a `*`. */
export function literalHead(parts: string[]): string[] {
  const first = parts.findIndex((part) => part.includes('*'));
  return first < 0 ? parts : parts.slice(0, first);
}
