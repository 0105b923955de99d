import type { ParameterExpansionPart, Word, WordPart } from 'unbash';
import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { flatMap } from '../../../shared/lists.ts';
import { msg } from '../../../shared/messages/index.ts';
import {
  computed,
  isArbitrary,
  isBareToken,
  literal,
  NUMBER,
  tokenOf,
  type Argument,
  type Origin,
} from '../argument.ts';
import { braceAlternatives, widenBrackets } from '../globs.ts';
import { namedTempFolder } from '../machine.ts';
import { gitBashVariable } from '../windows/variables.ts';
import { checkArithmetic } from './arithmetic.ts';
import type { Line } from './line.ts';
import type { State } from './state.ts';
import { isSetByShell, isSecretVariable } from './variables.ts';
import { isZshSuffix, zshEvaluates, zshEvaluatesParts, zshOnlyVariables } from './zsh.ts';

/** A part of a word. */
interface Piece extends Argument {
  /** It is an unquoted expansion, which the shell splits and globs. */
  isLoose?: boolean;
  /** It is unquoted text, where a leading `~` or `=` is expanded. */
  isBare?: boolean;
}

const NUMERIC_VARIABLES = /^([?$#!]|RANDOM|SECONDS|LINENO|E?UID|PPID|EPOCHSECONDS)$/;
const MOST_WORDS = 256;

function variableValue(name: string, state: State, line: Line): Argument {
  const { place } = line;
  if (NUMERIC_VARIABLES.test(name)) return NUMBER;
  if (isSetByShell(name)) return { ...computed(`$${name}`), isSecret: line.usesSecret };
  const set = state.variables.get(name);
  if (set) return set;
  const [cwd] = state.cwds;
  if (name === 'HOME') return literal(place.machine.home);
  const folder = place.dialect ? gitBashVariable(name, place) : name === 'TMPDIR' && namedTempFolder(place.machine);
  if (folder) return literal(folder);
  if (name === 'PWD' && cwd && state.cwds.length === 1 && !state.viaLink) return literal(cwd);
  line.usesSecret ||= isSecretVariable(name);
  return { ...computed(`$${name}`, { kind: 'inherited' }), isSecret: isSecretVariable(name) };
}

/** Drops a token's trailing text. Unless that text is a plain name, the value becomes unknown. */
function withoutTail(value: Argument): Argument {
  const tail = tokenOf(value)?.tail;
  if (!tail || !value.computed) return value;
  const origin: Origin = { kind: /^[\w/-]*(\.\w+)?$/.test(tail) ? 'token' : 'unknown' };
  return { ...value, computed: { ...value.computed, origin } };
}

function parameterValue(part: ParameterExpansionPart, state: State, line: Line): Argument {
  const { parameter, prefix, index, operation } = part;
  const value = variableValue(parameter, state, line);
  if (!prefix && !index && !operation) return value;

  line.walker.substitutions(part, state);
  // These evaluate a variable's text as code, or assign to it. zsh assigns with `::=`.
  const evaluates =
    prefix === '!' ||
    operation?.type === 'Transform' ||
    operation?.type === 'Unknown' ||
    operation?.operator.endsWith('=') ||
    part.text.includes('::=');
  if (evaluates) line.markNotUnderstood(part.text, state);
  if (index && !/^[@*]$/.test(index.text)) checkArithmetic(index, state, line);
  if (operation?.type === 'Slice')
    for (const bound of [operation.offset, operation.length]) if (bound) checkArithmetic(bound, state, line);

  if (prefix === '#') return NUMBER;
  if (operation?.type === 'Default' && operation.operator.endsWith('-') && !index && !value.computed && value.text)
    return value;
  if (part.text === '${TMPDIR:-/tmp}' && !state.variables.has('TMPDIR')) return literal('/tmp');
  const isTested = operation?.type === 'Default' && operation.operator.endsWith('+');
  const holdsSecret = [...part.text.slice(2).matchAll(/\$\{?(\w+)/g)].some(
    ([, name = '']) => variableValue(name, state, line).isSecret,
  );
  // The text after `?` is printed as an error.
  if (holdsSecret && operation?.operator.endsWith('?')) line.markNotUnderstood(part.text, state);
  return { ...computed(part.text), isSecret: (value.isSecret && !isTested) || holdsSecret };
}

/** The alternatives that a part stands for, each as its pieces. */
function piecesOf(part: WordPart, isQuoted: boolean, state: State, line: Line): Piece[][] {
  const expansion = (value: Argument): Piece[][] => [
    [
      {
        ...value,
        text: value.computed ? part.text : value.text,
        computed: value.computed && { ...value.computed, lead: '' },
        isLoose: !isQuoted,
      },
    ],
  ];
  switch (part.type) {
    case 'Literal': {
      const values = isQuoted ? zshOnlyVariables(part.text).map((name) => variableValue(name, state, line)) : [];
      if (values.length > 0) return [[{ ...computed(part.value), isSecret: values.some(({ isSecret }) => isSecret) }]];
      return [[{ text: part.value, isBare: !isQuoted && !part.text.startsWith('\\') }]];
    }
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [[part.value.includes('\0') ? computed(part.text) : literal(part.value)]];
    case 'DoubleQuoted':
    case 'LocaleString':
      return [[literal(''), ...quotedPieces(part.parts, state, line)]];
    case 'Glob':
      line.walker.substitutions(part, state);
      return [
        [
          /[$`]/.test(part.text)
            ? computed(part.text)
            : { text: part.kind === 'bracket' ? '?' : part.text, isGlob: true },
        ],
      ];
    case 'SimpleExpansion':
    case 'ParameterExpansion': {
      const value = withoutTail(
        part.type === 'SimpleExpansion'
          ? variableValue(part.text.slice(1), state, line)
          : parameterValue(part, state, line),
      );
      // After `a=src/$b`, the value of `$a` is still known to begin with `src/`.
      const lead = value.computed?.lead;
      return lead ? [[{ text: lead, isLoose: !isQuoted }, ...expansion(value).flat()]] : expansion(value);
    }
    case 'CommandExpansion': {
      const printed = line.walker.substitutions(part, state) ?? computed(part.text);
      return expansion(tokenOf(printed) && !isBareToken(printed) ? computed(part.text) : printed);
    }
    case 'ArithmeticExpansion':
      checkArithmetic(part, state, line);
      return expansion(NUMBER);
    case 'ProcessSubstitution':
      line.walker.substitutions(part, state);
      return [[literal('/dev/fd/63')]];
    case 'BraceExpansion': {
      line.walker.substitutions(part, state);
      const alternatives = /["'$`\\]/.test(part.text) ? undefined : braceAlternatives(part.text);
      if (!alternatives)
        return [
          [
            /^\{\d+\.\.\d+\}$/.test(part.text)
              ? { ...NUMBER, text: part.text }
              : { ...computed(part.text), isLoose: true },
          ],
        ];
      return alternatives.map((text) => [
        { text: widenBrackets(text), isGlob: /[*?[]/.test(text), isLoose: text === '', isBare: true },
      ]);
    }
    case 'ExtendedGlob':
      // zsh reads the same syntax as qualifiers, which can run code.
      line.walker.substitutions(part, state);
      line.markNotUnderstood(part.text, state);
      return [[computed(part.text)]];
  }
}

/** Marks the pieces as computed if the part is a `$name` that bash and zsh read differently. */
function withZshSuffix(pieces: Piece[], parts: readonly WordPart[], index: number): Piece[] {
  const isAmbiguous = parts[index]?.type === 'SimpleExpansion' && isZshSuffix(parts[index + 1]?.text ?? '', pieces[0]);
  return isAmbiguous ? pieces.map((piece) => ({ ...piece, ...computed(piece.text) })) : pieces;
}

function quotedPieces(parts: readonly WordPart[], state: State, line: Line): Piece[] {
  if (zshEvaluatesParts(parts)) line.markNotUnderstood(parts.map(({ text }) => text).join(''), state);
  return flatMap(parts, (part, index) =>
    withZshSuffix(
      flatMap(piecesOf(part, true, state, line), (pieces) => pieces),
      parts,
      index,
    ),
  );
}

/** What is known of a word, given its lead and the pieces from the first computed one on. */
function originOf(lead: Piece[], rest: Piece[]): Origin {
  const origins = rest.flatMap((piece) => piece.computed?.origin ?? []);
  if (lead.length === 0 && rest.length === 1 && origins[0]) return origins[0];
  const tail = rest.map((piece) => (piece.computed ? '' : piece.text)).join('');
  // If the tokens are empty, the word begins with its tail and may be a flag or an absolute path.
  const mayChangeKind = lead.length === 0 && /^[-/~=]/.test(tail);
  if (mayChangeKind || [...lead, ...rest].some((piece) => piece.isGlob) || origins.some(({ kind }) => kind !== 'token'))
    return { kind: 'unknown' };
  return { kind: 'token', tail, ofDigits: origins.every((origin) => origin.kind === 'token' && origin.ofDigits) };
}

function join(pieces: Piece[]): Argument {
  const parts = pieces.filter(({ text, computed }) => text !== '' || computed);
  const text = parts.map((piece) => piece.text).join('');
  if (text.length > LIMITS.resourceLength)
    throw invalid(msg('error.request.wordTooLong', { limit: LIMITS.resourceLength }));
  const isSecret = parts.some((piece) => piece.isSecret) || undefined;
  const first = parts.findIndex((piece) => piece.computed);
  if (first < 0)
    return {
      text,
      isSecret,
      isGlob: parts.some((piece) => piece.isGlob || (piece.isLoose && /[*?]/.test(piece.text))) || undefined,
    };

  const origin = originOf(parts.slice(0, first), parts.slice(first));
  const lead = parts
    .slice(0, first)
    .map((piece) => piece.text)
    .join('');
  return {
    text,
    isSecret,
    computed: { lead, origin, splits: parts.some((piece) => piece.isLoose && isArbitrary(piece)) },
  };
}

function splitFields(pieces: Piece[]): Argument[] {
  const fields: Piece[][] = [[]];
  for (const piece of pieces) {
    const texts = piece.isLoose && !piece.computed && !piece.isGlob ? piece.text.split(/[ \t\n]+/) : [piece.text];
    texts.forEach((text, index) => {
      if (index > 0) fields.push([]);
      const widened = piece.isLoose && !piece.computed ? widenBrackets(text) : text;
      if (text !== '' || !piece.isLoose) fields.at(-1)?.push({ ...piece, text: widened });
    });
  }
  return fields.filter((field) => field.length > 0).map(join);
}

/** Expands a leading `~`. zsh also does so after an empty part, and turns `=name` into that program's path. */
function withTilde(pieces: Piece[], { place }: Line): Piece[] {
  const start = pieces.findIndex(({ text }) => text !== '');
  const [first, ...rest] = pieces.slice(start);
  if (!first?.isBare) return pieces;
  if (start === 0 && /^~(\/|$)/.test(first.text))
    return [{ ...first, text: place.machine.home + first.text.slice(1) }, ...rest];
  const isExpanded = /^(~|=[^=~])/.test(first.text) || (first.text === '=' && rest.length > 0);
  return isExpanded ? [computed(first.text), ...rest] : pieces;
}

function alternativesOf(word: Word, state: State, line: Line): Piece[][] {
  let alternatives: Piece[][] = [word.parts ? [] : [{ text: word.value, isBare: /^[~=]/.test(word.text) }]];
  const parts = word.parts ?? [];
  // Unquoted, zsh takes the value of `$~name` as a glob, whose qualifiers can run code.
  const bare = word.parts ? parts.map((part) => (part.type === 'Literal' ? part.text : '"')).join('') : word.text;
  if (zshOnlyVariables(bare).length > 0 || (word.parts ? zshEvaluatesParts(parts) : zshEvaluates(word.text)))
    line.markNotUnderstood(word.text, state);
  for (const [index, part] of parts.entries()) {
    const choices = piecesOf(part, false, state, line).map((pieces) => withZshSuffix(pieces, parts, index));
    const [only] = choices;
    if (only && choices.length === 1) for (const pieces of alternatives) only.forEach((piece) => pieces.push(piece));
    else if (alternatives.length * choices.length > MOST_WORDS)
      alternatives = [[{ ...computed(word.text), isLoose: true }]];
    else alternatives = alternatives.flatMap((pieces) => choices.map((choice) => [...pieces, ...choice]));
  }
  return alternatives.map((pieces) => withTilde(pieces, line));
}

/** The arguments that a word becomes. */
export interface Expanded {
  bash: Argument[];
  /** Present where it differs: zsh does not split the value of a variable. */
  zsh?: Argument[];
}

/** Any command inside the word is walked on the way. */
export function expandInEachShell(word: Word, state: State, line: Line): Expanded {
  const alternatives = alternativesOf(word, state, line);
  const bash = flatMap(alternatives, splitFields);
  const isSplit = ({ isLoose, computed, text }: Piece) => isLoose && !computed && /[ \t\n]/.test(text);
  return alternatives.some((pieces) => pieces.some(isSplit)) ? { bash, zsh: alternatives.map(join) } : { bash };
}

/** Every value that a word can give, in either shell. */
export function expandWord(word: Word, state: State, line: Line): Argument[] {
  const { bash, zsh = [] } = expandInEachShell(word, state, line);
  return [...bash, ...zsh];
}

/** A word that the shell does not split, such as the value of an assignment. */
export function expandValue(word: Word, state: State, line: Line): Argument {
  const [pieces, other] = alternativesOf(word, state, line);
  return pieces && !other ? join(pieces.map((piece) => ({ ...piece, isLoose: false }))) : computed(word.text);
}

export const expandQuoted = (parts: readonly WordPart[], state: State, line: Line): Argument =>
  join(quotedPieces(parts, state, line));
