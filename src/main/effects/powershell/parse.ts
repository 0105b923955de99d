import type Peggy from 'peggy';
import { loadPackage } from '../../store/load-package.ts';
import { GRAMMAR } from './grammar.ts';
import { oneOf } from './one-of.ts';
import type { Command, Expression, Statement } from './syntax.ts';

const KEYWORD = oneOf(`
  assembly base begin break catch class clean command configuration continue data default define do dynamicparam else elseif end enum
  exit filter finally for foreach from function hidden if in inlinescript interface module namespace parallel param private process
  public return sequence static switch throw trap try until using var while workflow
`);
const OPERATOR = oneOf(`
  [ci]?(eq|ne|[gl][te]|(not)?(like|match|contains|in)|replace|split) join f is isnot as and or xor band bor bxor shl shr
`);
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Stops a line that makes the parser backtrack too much. */
const MOST_STEPS = 100_000;

/** In a string, PowerShell finds the end of `$(…)` by counting brackets, quoted ones too, and halves doubled quotes. */
function endsAlikeInString(source: string): boolean {
  let depth = 0;
  for (const { 0: bracket, index } of source.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth === 0) return index === source.length - 1 && !/["\u201c-\u201e`]["\u201c-\u201e]/.test(source);
  }
  return false;
}

/** After `--`, what looks like a parameter is text. */
function afterDashes(elements: Command['elements']): Command['elements'] | undefined {
  const end = elements.findIndex(({ source }) => source === '--');
  const isAfter = (at: number) => end >= 0 && at > end;
  if (elements.some((each, at) => isAfter(at) && each.type === 'parameter' && each.value)) return undefined;
  return elements.map((each, at) =>
    isAfter(at) && each.type === 'parameter'
      ? { type: 'text', parts: [each.source], isBare: true, source: each.source }
      : each,
  );
}

const HELPERS = {
  afterDashes,
  endsAlikeInString,
  isKeyword: (word: string) => KEYWORD.test(word),
  isOperator: (name: string) => OPERATOR.test(name),
  unescape: (letter: string) => ESCAPES[letter] ?? letter,
  afterNewline: (text: string) => text.replace(/^(\r\n|\r|\n)/, ''),
  operation: (first: Expression, rest: [string, Expression][], source: string): Expression =>
    rest.length === 0
      ? first
      : {
          type: 'operation',
          operators: rest.map(([operator]) => operator),
          operands: [first, ...rest.map(([, operand]) => operand)],
          source,
        },
};

/** Built at the first PowerShell line, so that users of other shells do not pay for it. */
let parser: Peggy.Parser | undefined;

/** Nothing for a syntax error, or for syntax that the grammar leaves out. */
export function parsePowerShell(source: string): Statement[] | undefined {
  parser ??= (loadPackage('peggy') as typeof Peggy).generate(GRAMMAR);
  if (source.includes('\0')) return undefined;
  let steps = 0;
  function step() {
    if (++steps > MOST_STEPS) throw new RangeError('Too many steps');
    return true;
  }
  try {
    return parser.parse(source, { ...HELPERS, step }) as Statement[];
  } catch (error) {
    if (error instanceof parser.SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}
