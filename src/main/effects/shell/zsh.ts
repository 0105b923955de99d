import type { WordPart } from 'unbash';
import { isNumber, type Argument } from '../argument.ts';
import { isSecretVariable, isSetByShell, steersPrograms } from './variables.ts';

// A line is parsed as bash, but the agent's shell may be zsh. These find the text that zsh reads differently.

/** A parameter without braces, and any subscripts that are plain numbers. */
const PARAMETER = String.raw`\$[#+~^]*(\w+|[@*?$#!-])(\[[\d,@*-]*\])*`;
const SUBSCRIPT = new RegExp(String.raw`${PARAMETER}\[(?![\d,@*-]*\])`);
const MODIFIER = new RegExp(`${PARAMETER}:[A-Za-z&]`);
/** This modifier takes an arithmetic expression. */
const REPEATING_MODIFIER = /:[fgw]{0,20}F|:[fgw]{21}/;
/** `$=name` splits its value, also in quotes. */
const SPLITTING = /\$[~^]*=[~=^]*\w/;

const withoutEscapes = (text: string) => text.replace(/\\./gs, ' ');

/** The variables that zsh expands in text that bash leaves as it is: `$~name` and `$^name`. */
export const zshOnlyVariables = (text: string) =>
  text.includes('$') ? Array.from(withoutEscapes(text).matchAll(/\$[~^]+(\w+)/g), ([, name = '']) => name) : [];

const isInert = ({ type }: WordPart) => !/^(Literal|SimpleExpansion|Glob|BraceExpansion)$/.test(type);

/** Whether zsh would evaluate some of this unquoted or double-quoted text. */
export function zshEvaluates(text: string): boolean {
  if (!text.includes('$')) return false;
  const code = withoutEscapes(text);
  return SPLITTING.test(code) || SUBSCRIPT.test(code) || (MODIFIER.test(code) && REPEATING_MODIFIER.test(code));
}

export const zshEvaluatesParts = (parts: readonly WordPart[]) =>
  zshEvaluates(parts.map((part) => (isInert(part) ? '"' : part.text)).join(''));

/** Whether zsh reads the text after `$name` as a subscript or a modifier, such as `:h`. */
export function isZshSuffix(text: string, value: Argument | undefined): boolean {
  if (value && !value.computed) return /^(\[|:[aAcefghlPqQrstuwW&])/.test(text);
  // A modifier cannot turn a hash into another path, so `$sha:lib/a` and `$sha:src/a` keep their usual meaning.
  return /^(\[|:[fgw]*(s(?!rc\/)|W)|:[aAcehlPqQrtu&](?!\w))/.test(text);
}

/**
 * Whether evaluating this argument as arithmetic could run a command or print a secret.
 * zsh does so wherever a builtin expects a number.
 */
export function isUnsafeNumber(value: Argument, variables: ReadonlyMap<string, Argument> | undefined): boolean {
  if (value.computed)
    return !isNumber(value) && (value.computed.origin.kind !== 'inherited' || value.isSecret === true);
  const isUnsafeName = (name: string) =>
    variables?.has(name) === true || isSetByShell(name) || steersPrograms(name) || isSecretVariable(name);
  return (
    value.isGlob === true || /[[=]/.test(value.text) || (value.text.match(/[A-Za-z_]\w*/g) ?? []).some(isUnsafeName)
  );
}
