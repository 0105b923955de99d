import { hash } from 'node:crypto';

/** The delimiter's quotes are escaped where the line is itself a quoted argument. */
const OPENING = /(?<!<)<<(-?) {0,3}["'\\]{0,4}([\w.-]{1,100})/;
const WRITER =
  /(?:^|[\s;&|("'])(?:cat\b[^;&|]{0,300}(?:(?<!2)>(?!&)|\| {0,3}(?:sudo )?tee\b)|tee\b|apply_patch\b|git apply\b|patch -p)/;
const RUNS_ITS_INPUT = /\| {0,3}(?!(?:sudo )?tee\b)[^\s|]/;
/** A nested command ends in a quote. */
const AFTER_CLOSING = /^(?:["')]|$)/;
/** Where an explanation cuts its quotation short. */
const CUT = '…"';

/** The command that holds the `<<`, without those before it on the line. */
function writesAFile(line: string, openingAt: number): boolean {
  const start = Math.max(...[';', '&&', '||'].map((separator) => line.lastIndexOf(separator, openingAt)), 0);
  const command = line.slice(start).split(/(?<=.)(?:;|&&|\|\|)/)[0] ?? '';
  return WRITER.test(command) && !RUNS_ITS_INPUT.test(command);
}

function summaryOf(lines: string[]): string {
  const contents = lines.map((line) => `${line}\n`).join('');
  return `[${Buffer.byteLength(contents)} bytes, sha256 ${hash('sha256', contents)}]`;
}

/**
 * A heredoc that goes into a file is that file's contents, of which the log keeps only size and hash. One that a program
 * runs is the command itself, and stays. This uses no parser, so that it also works on lines that are nested or do not parse.
 */
export function withoutWrittenText(text: string): string {
  if (!text.includes('<<')) return text;
  const kept: string[] = [];
  let open: { delimiter: string; stripsTabs: boolean; body: string[] } | undefined;
  for (const line of text.split('\n')) {
    if (!open) {
      kept.push(line);
      const opening = OPENING.exec(line);
      if (opening?.[2] && writesAFile(line, opening.index))
        open = { delimiter: opening[2], stripsTabs: opening[1] === '-', body: [] };
      continue;
    }
    const written = open.stripsTabs ? line.replace(/^\t+/, '') : line;
    if (written.startsWith(open.delimiter) && AFTER_CLOSING.test(written.slice(open.delimiter.length).trimEnd())) {
      kept.push(summaryOf(open.body), line);
      open = undefined;
    } else {
      open.body.push(written);
    }
  }
  const last = open?.body.at(-1);
  if (open && last !== undefined)
    kept.push(last.includes(CUT) ? last.slice(last.lastIndexOf(CUT)) : summaryOf(open.body));
  return kept.join('\n');
}
