import { visible } from '../shared/visible.ts';

export const EXIT = { ok: 0, denied: 1, failed: 2, wouldAsk: 3 } as const;

/** One line that cannot move the cursor or recolour the terminal, whatever an agent put in it. */
export const oneLine = (text: string) => visible(text).replaceAll('\n', '⏎').replaceAll('\t', ' ');

export function printTable(header: string[], rows: string[][]) {
  const lines = [header, ...rows.map((row) => row.map(oneLine))];
  const widths = header.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  for (const line of lines)
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}

/** Prints the reply as JSON under `--json`, and for people otherwise. */
export function print<Reply>(options: { json?: boolean }, reply: Reply, forPeople: (reply: Reply) => void) {
  if (options.json) console.log(JSON.stringify(reply, null, 2));
  else forPeople(reply);
}
