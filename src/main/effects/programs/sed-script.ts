export interface SedScript {
  reads: string[];
  writes: string[];
  /** It has an `e` command or flag, or something that is not understood and so might be one. */
  mayExecute: boolean;
}

const UP_TO_DELIMITER = String.raw`(?:\\[^]|(?!\2)[^\\\n])*\2`;
const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|[+~]\d+|/(?:\\.|[^\\/\n])*/[IM]*)`;
const ADDRESSES = new RegExp(String.raw`[\s;]*(?:${ADDRESS}(?: *, *${ADDRESS})?)? *!? *`, 'y');
const SUBSTITUTE = new RegExp(String.raw`([sy])([^\\\n])(${UP_TO_DELIMITER})${UP_TO_DELIMITER}([gpiImM\d]*)`, 'y');
const SIMPLE = /[{}pPdDnNgGhHxz=F]|[lqQ] *\d*|[:btT] *[\w.-]*(?=[;\n]|$)|#.*|[aic](?:\\\n|\\.|[^\\\n])*/y;
const WITH_FILE = /([rRwW]) *(.*)/y;

// A bracket may hold the delimiter, and versions of sed disagree on what that means.
const hasOpenBracket = (regex: string) =>
  regex.length > 2000 || /\[/.test(regex.replace(/\\./g, '').replace(/\[\^?\]?(?:\[:\w+:\]|[^[\]])*\]/g, ''));

/** Finds what a sed script does besides editing its input. */
export function readSedScript(script: string): SedScript {
  const found: SedScript = { reads: [], writes: [], mayExecute: false };
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const match = pattern.exec(script);
    if (match) at = pattern.lastIndex;
    return match;
  };
  for (;;) {
    if (hasOpenBracket(take(ADDRESSES)?.[0] ?? '')) return { ...found, mayExecute: true };
    if (at >= script.length) return found;
    const substitution = take(SUBSTITUTE);
    if (substitution && hasOpenBracket(substitution[3] ?? '')) return { ...found, mayExecute: true };
    const [, command = '', file = ''] = take(WITH_FILE) ?? [];
    if (command) found[/r/i.test(command) ? 'reads' : 'writes'].push(file);
    else if (!substitution && !take(SIMPLE)) return { ...found, mayExecute: true };
  }
}
