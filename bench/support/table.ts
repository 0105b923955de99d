const HEADINGS = ['Work', 'Assent', 'Peer or floor', 'Target', 'Met'];

export const number = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
export const duration = (ms) => (ms < 1 ? `${number(ms * 1000)} µs` : `${number(ms)} ms`);
export const times = (ratio) => `${number(ratio)}×`;

/** Markdown, laid out as Prettier would. A line without `isMet` has no target. */
export function tableOf(lines) {
  const rows = lines.map(({ work, figure, peer = '', target = '', isMet }) => [
    work,
    figure,
    peer,
    target,
    isMet === undefined ? '' : isMet ? 'yes' : 'no',
  ]);
  const widths = HEADINGS.map((heading, column) => Math.max(heading.length, ...rows.map((row) => row[column].length)));
  return [HEADINGS, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}
