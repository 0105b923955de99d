import { structuredPatch } from 'diff';
import type { FileChange } from './request.ts';

/** Past this many edits the search for a shortest diff would hold up the dialog. */
const MOST_EDITS = 600;

export interface DiffLine {
  sign: '+' | '-' | ' ' | '⋯';
  text: string;
}

const linesOf = (text: string, sign: DiffLine['sign']): DiffLine[] =>
  text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => ({ sign, text: line }));

export function diffLinesOf({ path, before, after }: FileChange): DiffLine[] {
  const patch = structuredPatch(path, path, before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  if (!patch) return [...linesOf(before, '-'), ...linesOf(after, '+')];
  return patch.hunks.flatMap(({ lines }, index) => [
    ...(index > 0 ? [{ sign: '⋯' as const, text: '' }] : []),
    // Drop the "no newline at end of file" marker, since an edit is often part of a line.
    ...lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => ({ sign: line[0] as DiffLine['sign'], text: line.slice(1) })),
  ]);
}
