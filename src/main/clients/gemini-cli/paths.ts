import { absolutePath, hasWindowsRoot } from '../../effects/paths.ts';

/** Far more rounds of decoding than Gemini CLI makes. */
const MOST_SPELLINGS = 24;

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/**
 * Every place that Gemini CLI could take a path to mean. It drops a leading `@`, reads a `file://` URL, decodes percent
 * signs at each of several steps, and resolves `..` by the text alone.
 */
export function geminiReadings(path: string, cwd: string | undefined): string[] {
  const spellings = new Set([path, path.replace(/^@[\\/]*(?=.)/, ''), path.replace(/^file:\/\/(localhost)?/, '')]);
  // A set's loop also visits what is added to it, so this ends when nothing is left to decode.
  for (const spelling of spellings) if (spellings.size < MOST_SPELLINGS) spellings.add(decoded(spelling));
  const placed = [...spellings].map((spelling) => absolutePath(spelling, cwd) ?? spelling);
  const onWindows = hasWindowsRoot(path) ? (absolutePath(path, undefined) ?? []) : [];
  return [...new Set(placed.concat(onWindows))];
}
