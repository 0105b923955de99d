import type { ParameterExpansionPart, Word, WordPart } from 'unbash';
import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { computed, isArbitrary, literal, TOKEN, type Argument, type Origin } from '../argument.ts';
import { braceAlternatives, widenBrackets } from '../globs.ts';
import { checkArithmetic } from './arithmetic.ts';
import type { Line } from './line.ts';
import type { State } from './state.ts';
import { isSecretVariable } from './variables.ts';

/** A part of a word. `isLoose`: it is an unquoted expansion, which the shell splits and globs. */
type Piece = Argument & { isLoose?: boolean };

const NUMERIC_VARIABLES = /^([?$#!]|RANDOM|SECONDS|LINENO|E?UID|PPID|EPOCHSECONDS)$/;
/** The shell fills these from the line itself. */
const FILLED_VARIABLES = /^([\d@*_-]+|REPLY|OPTARG|MAPFILE|BASH_\w+|OLDPWD)$/;
const MOST_WORDS = 256;

export function variableValue(name: string, state: State, { place }: Line): Argument {
  const set = state.variables.get(name);
  if (set) return set;
  const [cwd] = state.cwds;
  if (name === 'HOME') return literal(place.machine.home);
  if (name === 'TMPDIR') return literal(place.machine.scratch.at(-1) ?? '/tmp');
  if (name === 'PWD' && cwd && state.cwds.length === 1 && !state.viaLink) return literal(cwd);
  if (NUMERIC_VARIABLES.test(name)) return TOKEN;
  return {
    ...computed(`$${name}`, { kind: FILLED_VARIABLES.test(name) ? 'unknown' : 'inherited' }),
    isSecret: isSecretVariable(name),
  };
}

function parameterValue(part: ParameterExpansionPart, state: State, line: Line): Argument {
  const { parameter, prefix, index, operation } = part;
  const value = variableValue(parameter, state, line);
  if (!prefix && !index && !operation) return value;

  line.walker.substitutions(part, state);
  // These evaluate a variable's text as code, or assign behind the walk's back.
  const evaluates =
    prefix === '!' ||
    operation?.type === 'Transform' ||
    operation?.type === 'Unknown' ||
    operation?.operator.endsWith('=');
  if (evaluates) line.giveUpOn(part.text, state);
  if (index && !/^[@*]$/.test(index.text)) checkArithmetic(index, state, line);
  if (operation?.type === 'Slice')
    for (const bound of [operation.offset, operation.length]) if (bound) checkArithmetic(bound, state, line);

  if (prefix === '#') return TOKEN;
  if (operation?.type === 'Default' && operation.operator.endsWith('-') && !index && !value.computed && value.text)
    return value;
  const isTested = operation?.type === 'Default' && operation.operator.endsWith('+');
  const holdsSecret = [...part.text.slice(2).matchAll(/\$\{?(\w+)/g)].some(
    ([, name = '']) => variableValue(name, state, line).isSecret,
  );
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
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [[part.value.includes('\0') ? computed(part.text) : literal(part.value)]];
    case 'DoubleQuoted':
    case 'LocaleString':
      return [[literal(''), ...part.parts.flatMap((each) => piecesOf(each, true, state, line).flat())]];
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
      const value =
        part.type === 'SimpleExpansion'
          ? variableValue(part.text.slice(1), state, line)
          : parameterValue(part, state, line);
      // A variable that was set to a literal followed by something computed keeps its lead.
      const lead = value.computed?.lead;
      return lead ? [[{ text: lead, isLoose: !isQuoted }, ...expansion(value).flat()]] : expansion(value);
    }
    case 'CommandExpansion':
      return expansion(line.walker.substitutions(part, state) ?? computed(part.text));
    case 'ArithmeticExpansion':
      checkArithmetic(part, state, line);
      return expansion(TOKEN);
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
              ? { ...TOKEN, text: part.text }
              : { ...computed(part.text), isLoose: true },
          ],
        ];
      return alternatives.map((text) => [
        { text: widenBrackets(text), isGlob: /[*?[]/.test(text), isLoose: text === '' },
      ]);
    }
    case 'ExtendedGlob':
      // zsh reads the same syntax as qualifiers, which can run code.
      line.walker.substitutions(part, state);
      line.giveUpOn(part.text, state);
      return [[computed(part.text)]];
  }
}

function join(pieces: Piece[]): Argument {
  const parts = pieces.filter(({ text, computed }) => text !== '' || computed);
  const text = parts.map((piece) => piece.text).join('');
  if (text.length > LIMITS.resourceLength)
    throw invalid(`A word grows past the limit of ${LIMITS.resourceLength} characters.`);
  const isSecret = parts.some((piece) => piece.isSecret) || undefined;
  const first = parts.findIndex((piece) => piece.computed);
  if (first < 0)
    return {
      text,
      isSecret,
      isGlob: parts.some((piece) => piece.isGlob || (piece.isLoose && /[*?]/.test(piece.text))) || undefined,
    };

  const origins = parts.flatMap((piece) => piece.computed?.origin ?? []);
  const isMixed = parts.some((piece) => piece.isGlob) || origins.some(({ kind }) => kind !== 'token');
  const origin: Origin = parts.length === 1 && origins[0] ? origins[0] : { kind: isMixed ? 'unknown' : 'token' };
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

function withTilde(pieces: Piece[], mayExpand: boolean, { place }: Line): Piece[] {
  const [first, ...rest] = pieces;
  if (!mayExpand || !first?.text.startsWith('~')) return pieces;
  if (!/^~(\/|$)/.test(first.text)) return [computed(first.text), ...rest];
  return [{ ...first, text: place.machine.home + first.text.slice(1) }, ...rest];
}

function alternativesOf(word: Word, state: State, line: Line): Piece[][] {
  let alternatives: Piece[][] = [word.parts ? [] : [literal(word.value)]];
  for (const part of word.parts ?? []) {
    const choices = piecesOf(part, false, state, line);
    const [only] = choices;
    if (only && choices.length === 1) for (const pieces of alternatives) only.forEach((piece) => pieces.push(piece));
    else if (alternatives.length * choices.length > MOST_WORDS)
      alternatives = [[{ ...computed(word.text), isLoose: true }]];
    else alternatives = alternatives.flatMap((pieces) => choices.map((choice) => [...pieces, ...choice]));
  }
  return alternatives.map((pieces) => withTilde(pieces, /^[~{]/.test(word.text), line));
}

/** The arguments that a word becomes. Any command inside it is walked on the way. */
export const expandWord = (word: Word, state: State, line: Line): Argument[] =>
  alternativesOf(word, state, line).flatMap(splitFields);

/** The same where the shell does not split: the value of an assignment. */
export function expandValue(word: Word, state: State, line: Line): Argument {
  const [pieces, other] = alternativesOf(word, state, line);
  return pieces && !other ? join(pieces.map((piece) => ({ ...piece, isLoose: false }))) : computed(word.text);
}

export const expandQuoted = (parts: readonly WordPart[], state: State, line: Line): Argument =>
  join(parts.flatMap((part) => piecesOf(part, true, state, line).flat()));
